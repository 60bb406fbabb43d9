"""Well-formed nonsense for an adventure, invented from its schema: the ids exist, but effects
undo, repeat and set off one another."""

from undercroft.adventure import file

SCHEMA = file.schema()
_KINDS = {
    **dict.fromkeys(("area", "areas", "a", "b", "about", "territory", "court", "round"), "areas"),
    **dict.fromkeys(("link", "links"), "links"),
    **dict.fromkeys(("items", "keys"), "items"),
    **dict.fromkeys(("clue", "clues"), "clues"),
    **dict.fromkeys(("person", "people"), "people"),
    **dict.fromkeys(("target", "overcome"), "things"),
    **dict.fromkeys(("feature", "features"), "features"),
    **dict.fromkeys(("group", "slain", "living", "unbeaten"), "groups"),
    "faction": "factions",
}


def parts_of(data):
    """An adventure's things by kind, once a person and an item are added to be sure of each."""
    data["people"].append({"id": "stranger", "name": "the stranger", "captive": True})
    data["items"].append({"id": "token", "name": "the token", "kind": "key"})
    areas = data["areas"]
    parts = {
        kind: data[kind] for kind in ("areas", "links", "items", "clues", "people", "factions")
    }
    parts["features"] = [feature for area in areas for feature in area["features"]]
    parts["groups"] = [group for area in areas for group in area["groups"]]
    parts["groups"] += [group for floor in data["floors"] for group in floor["wanderers"]]
    parts["groups"] += data["wayside"]
    parts["things"] = parts["features"] + parts["groups"]
    return parts


def tangle(random, data):
    """Add triggers and features, and rewrite fields of the things that are there."""
    parts, areas = parts_of(data), data["areas"]
    ids = {kind: [part["id"] for part in listed] for kind, listed in parts.items()}
    for number in range(random.choice([1, 2, 5, 12])):
        area, way = random.choice([areas[0], random.choice(areas)]), random.randrange(4)
        if way < 2:
            kind = ("Trigger", "Feature")[way]
            home = random.choice([area, data])["triggers"] if way == 0 else area["features"]
            home.append(invent(random, {"$ref": kind}, "", ids) | {"id": f"new-{number}"})
        else:
            kind = random.choice(["Link", "Group", "Feature", "Area", "Item"])
            fields = SCHEMA["$defs"][kind]["properties"]
            names = [n for n in fields if n not in ("id", "floor", "features", "groups", "members")]
            for name in random.sample(names, 2):
                if listed := parts[f"{kind.lower()}s"]:
                    random.choice(listed)[name] = invent(random, fields[name], name, ids)


def resolved(schema):
    return SCHEMA["$defs"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema


def invent(random, schema, name, ids, whole=False):
    """A value for the field `name`. If it is to be `whole`, nothing in it is left out or empty."""
    schema = resolved(schema)
    if branches := schema.get("oneOf") or schema.get("anyOf"):
        return invent(random, branches[0] if whole else random.choice(branches), name, ids, whole)
    if "const" in schema or "enum" in schema:
        return random.choice(schema.get("enum") or [schema["const"]])
    match schema.get("type"):
        case "object" if name == "notes":
            return {random.choice(ids["areas"]): "Keep out."}
        case "object":
            needed = schema.get("required", ())
            often = 0.15 if schema.get("title") == "Needs" else 0.6
            return {
                key: invent(random, field, key, ids, whole)
                for key, field in schema.get("properties", {}).items()
                if whole or key in needed or random.random() < often
            }
        case "array" if name == "written":
            return []
        case "number":
            return random.choice([0.5, 1, schema.get("maximum", 9)])
        case "array":
            entries = schema.get("prefixItems")
            entries = entries or [schema["items"]] * (whole or random.choice([0, 1, 1, 3]))
            return [invent(random, entry, name, ids, whole) for entry in entries]
        case "integer":
            most = 12 if schema["minimum"] < 0 else schema["maximum"]
            return max(schema["minimum"], random.choice([0, 1, 2, 10, most]))
        case "boolean":
            return random.random() < 0.5
        case "string":
            return random.choice(ids.get(_KINDS.get(name)) or ["bell", "horn"])
    return None
