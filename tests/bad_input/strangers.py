"""An adventure with every field of the model filled in, and a way to reach each of them."""

import json
from random import Random

from tests.bad_input.readers import small
from tests.bad_input.tangles import SCHEMA, invent, parts_of, resolved


def crowded(rules):
    """A generated one, whose first room also has every effect, every need, a rule and a trigger."""
    data = json.loads(small(rules).to_json())
    ids = {kind: [part["id"] for part in listed] for kind, listed in parts_of(data).items()}
    kinds, random, first = SCHEMA["$defs"], Random(0), data["areas"][0]

    def whole(kind):
        return invent(random, kinds[kind], "", ids, whole=True)

    effects = [kind for kind in kinds if "do" in kinds[kind].get("properties", ())]
    approaches = [{"label": kind, "success": [whole(kind)]} for kind in effects]
    approaches.append({"label": "Wait", "needs": whole("Needs")})
    first["features"].append({"id": "all", "name": "the lot", "approaches": approaches})
    first["rules"].append(whole("Rule") | {"rule": "wet"})
    first["triggers"].append({"id": "alarm", "on": "flag", "flag": "bell", "effects": []})
    first["changes"].append(whole("Change") | {"effects": []})
    data["story"] |= {"truth": "guilt", "conclusions": [{"id": "guilt", "text": "He did it."}]}
    for field, kind in (("cast", "CastMember"), ("clock", "ClockStep"), ("endings", "Ending")):
        data["story"][field] = [whole(kind)]
    data["story"]["clock"][0]["effects"] = []
    data["story"]["conclusions"][0]["mentions"] = [["Unsaid.", "Unsaid."]]
    for clue in data["clues"]:
        clue["fits"] = ["guilt"]
    next(group for area in data["areas"] for group in area["groups"])["round"] = [first["id"]]
    met = next(group for area in data["areas"] for group in area["groups"]) | {"id": "met"}
    data["wayside"].append(json.loads(json.dumps(met)) | {"round": []})
    data["outing"] = whole("Outing") | {"meetings": ["met"], "portal": first["id"]}
    data["warnings"].append("Beware.")
    block = {"markdown": "Words.", "stands_for": ["all"]}
    data["manuscript"] = {"markdown": "## 1. A", "before": [block], "faults": ["Line 1."]}
    data["playtest"] = {"runs": 2, "won": 1, "all_survived": 1, "fingerprint": "0"}
    data["playtest"]["deadliest"] = first["id"]
    data["factions"][0] |= {"court": first["id"], "territory": [first["id"]]}
    data["clues"][0]["about"] = first["id"]
    data["items"].append({"id": "latchkey", "name": "a latchkey", "kind": "key"})
    data["links"][0]["keys"] = ["latchkey"]
    data["triggers"].append({"id": "dawn", "on": "enter", "effects": []})
    data["packs"] = {"mine": [["mine.toml", "[names.people]\nshe = 'Ann'\nhe = 'Tom'"]]}
    tables = ("areas", "links", "items", "clues", "people", "factions", "triggers", "floors")
    listed = (part for table in tables for part in data[table])
    for part in (data, data["story"], *listed, *first["features"]):
        part.setdefault("mentions", []).append(["Unsaid.", "Unsaid."])
    for group in (group for area in data["areas"] for group in area["groups"] if group["casting"]):
        group["casting"]["like"] = ["ghost"]
    return json.loads(small(rules).model_validate(data).to_json())


def fields(data, schema=SCHEMA, name=""):
    """Each value as its field's name ("Area.id"), its schema, its parent and its key there."""
    if "properties" in schema:
        inner = [(f"{schema['title']}.{k}", schema["properties"][k], k) for k in data]
    elif isinstance(data, list):
        entries = schema.get("prefixItems") or [schema.get("items", {})] * len(data)
        inner = [(name, entry, index) for index, entry in enumerate(entries)]
    elif isinstance(data, dict):
        values = schema.get("additionalProperties", {})
        inner = [(name if "type" in values else f"{name}.{key}", values, key) for key in data]
    else:
        return
    for field, rule, key in inner:
        if data[key] is None:
            continue
        if "discriminator" in rule:
            rule = {"$ref": rule["discriminator"]["mapping"][data[key]["do"]]}
        rule = resolved(rule.get("anyOf", [rule])[0])
        yield field, rule, data, key
        yield from fields(data[key], rule, field)


def declared(matches):
    """The name of every field in the schema that can hold a value whose schema `matches`."""

    def holds(rule):
        inner = [*rule.get("anyOf", ()), *rule.get("prefixItems", ())]
        inner += [rule[key] for key in ("items", "additionalProperties") if key in rule]
        return matches(rule) or any(map(holds, inner))

    return {
        f"{kind['title']}.{name}"
        for kind in (SCHEMA, *SCHEMA["$defs"].values())
        for name, rule in kind.get("properties", {}).items()
        if holds(rule)
    }


def is_text(rule):
    return rule.get("maxLength") == 10_000


def is_id(rule):
    return rule.get("maxLength") == 200
