"""Every URL.

Forms are answered with `{"url": ...}`, and a refusal with `{"error": ...}`. A change that is sent
twice with one `Idempotency-Key` header acts once. `{name}` is a file's name without its suffix, or
else the name that the library shows.

For the owner:

    GET /, /prepare, /dice                    Pages. `/?token=` signs in; `/?whole=true` lists all
    POST /token                               Replace the owner's token
    POST /library                             Import a file
    GET, PATCH, DELETE /library/{kind}/{name} Export, rename or delete an adventure, game, campaign
    GET, POST /library/{kind}/{name}/points   List earlier points, or restore a copy at one
    GET, POST /packs                          List the homebrew packs, or add one
    GET, POST, PATCH, DELETE /packs/{name}    Check, change, rename or delete; or `?download=true`
    GET, POST /monsters                       The monster form, and saving from it
    POST /monsters/playtest                   Try the form's monster against a party
    POST /adventures, /write, /draw           Make an adventure, begin a key or begin a drawing
    GET, POST /adventures/{name}              Read or edit it
    GET /adventures/{name}/fields             Its editor
    GET /adventures/{name}/playtest, /export  A playtest, or a download
    GET, POST /adventures/{name}/write, /draw Its key's text, or its map
    POST /campaigns                           Begin a campaign
    All under /campaigns/{name}               Its page, base, sites, chronicle and gazetteer
    POST /games                               Start a game, or go back to its campaign's open one

For an invitation:

    GET /games/{name}?invitation=             The page for joining
    POST /games/{name}/seats                  Join

For a seat:

    GET /games/{name}                         The table. `?view=map` is the map alone
    POST /games/{name}                        A move, with the revision that it answers, or an order
    WebSocket /games/{name}/live              That seat's updates
    GET /games/{name}/journal                 The story as that seat heard it; or `?download=true`
    GET /games/{name}/campaign                What the players know of that game's campaign
    GET /rules?game=                          Rules look-up. The owner needs no `game`
"""
