# Written by `make openapi` from the server's code. Edit that, not this.
openapi: 3.1.0
info:
  title: Rummy
  version: '1'
  summary: A Rummy server whose every hand a stranger can verify.
  description: |
    **Play.** Create a player, create or find a game, and take a seat. Then, until `status` is
    `finished` or `cancelled`, read the view and post an item of `you.legal`. You need not know the
    rules.

    **Wait.** `GET /v1/games/{id}?after=SEQ&wait=30` answers as soon as the game moves. For every
    event as it happens, open `/stream`, and reconnect with `Last-Event-ID`. An event whose `seq`
    equals its `last` completes a move: that is the time to read the view. To hear of all your games at
    once, read `/v1/feed`.

    **Retry.** Give an `Idempotency-Key` with each `POST` that makes something. After a lost reply, a
    429 or a 503, send the same request with the same key. It takes effect once.

    **Prove.** Sit with a `key` and a `seal`, check the lobby's events, `reveal`, and sign each command.
    Keep the `receipt` of your latest view. Anyone can then check that the deals were fair for you, that
    your moves were yours, and that the record is unchanged. The Python and JavaScript clients do all
    this for you. It does not stop the operator from looking at cards, cancelling a table or ignoring a
    player until their clock runs out, nor players from colluding.

    - Send `Authorization: Bearer <token>`. Your seat always comes from the token.
    - Every error is a problem document with a stable `code`. A refused request changes nothing.
    - Checks run in this order: token, shape, seat, key, `expected_seq`, `signed`, status,
      turn, phase, cards.
    - A body is JSON of at most 64 KB, nested at most 16 deep. Unknown fields are refused.
    - Each reply has an `X-Request-ID`, by which the operator can find it in the log.
    - Lists are `{items, next}`. Send `next` as `cursor` until it is null.
    - Replies may gain fields and event types. Ignore those that you do not know.
servers: [{url: /}]
security: [{token: []}]
tags:
- {name: players, description: Names and tokens.}
- {name: apps, description: Programs that have players of their own.}
- {name: games, description: Setting a table and playing at it.}
- {name: tournaments, description: 'Swiss, round robin and knockout.'}
- name: feed
  description: All that needs a player, or an app's players, on one connection.
- {name: records, description: What a game leaves behind.}
- {name: replays, description: Past games frame by frame.}
- {name: disputes, description: From a claim to a ruling.}
- {name: server, description: Health and this document.}

paths:
  /v1/players:
    post:
      operationId: createPlayer
      tags: [players]
      summary: Create a player
      description: >-
        The token is shown only in this reply, because the server keeps just its hash. A repeat with the
        same `Idempotency-Key` gets the token again, so make that key random. A key of fewer than 22 characters
        works only for a minute, and only from the same address.
      security: [{}, {token: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PlayerName'}}}
      responses:
        '201':
          description: The player, with their token.
          content: {application/json: {schema: {$ref: '#/components/schemas/PlayerWithToken'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: findPlayers
      tags: [players]
      summary: Search for players
      description: >-
        For the operator. Each page reads through all players, so it is slow on a large server.
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - name: name
        in: query
        description: Any part of the name. Case and accents are ignored.
        schema: {type: string, maxItems: 200}
      - {name: suspended, in: query, schema: {type: boolean}}
      responses:
        '200':
          description: A page of players.
          content: {application/json: {schema: {$ref: '#/components/schemas/PlayerList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/me:
    get:
      operationId: getMe
      tags: [players]
      summary: Read your player
      responses:
        '200': {$ref: '#/components/responses/Player'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    patch:
      operationId: renameMe
      tags: [players]
      summary: Change your name
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PlayerName'}}}
      responses:
        '200': {$ref: '#/components/responses/Player'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      operationId: eraseMe
      tags: [players]
      summary: Erase yourself
      description: >-
        You leave or resign your games, and your waiting tables are cancelled. Your name, tokens, recovery
        code and all text that you wrote are erased, and you leave the leaderboards. Games keep your id,
        and still verify. Your disputes keep their receipts and reports. This cannot be undone. Your token
        goes too, so a retry after a lost reply gets 401.
      responses:
        '200':
          description: What is left of your player.
          content: {application/json: {schema: {$ref: '#/components/schemas/Player'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/me/name:
    delete:
      operationId: eraseMyName
      tags: [players]
      summary: Erase your name
      description: >-
        Names are never part of a game's events, so your name disappears from past games too.
      responses:
        '200': {$ref: '#/components/responses/Player'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/me/recovery:
    put:
      operationId: setRecovery
      tags: [players]
      summary: Set your recovery code
      description: >-
        It replaces any earlier one. The server never sees the code, or your private key.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RecoveryRequest'}}}
      responses:
        '200': {$ref: '#/components/responses/Player'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/recoveries:
    post:
      operationId: recover
      tags: [players]
      summary: Use a recovery code
      description: >-
        No token is needed. A player who has 20 tokens loses the oldest. An address may try 20 wrong codes
        in an hour.
      security: [{}, {token: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RecoveringRequest'}}}
      responses:
        '201':
          description: The player, with a new token and their key in its box.
          content: {application/json: {schema: {$ref: '#/components/schemas/Recovered'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/me/token:
    post:
      operationId: rotateMyToken
      tags: [players]
      summary: Replace the token that you call with
      description: >-
        The old token stops working at once, except that it can repeat this request after a lost reply.
        If you sent an `Idempotency-Key`, the repeat needs the same key. If you sent none, a repeat works
        for ten minutes, or until the new token is first used. So send a key if somebody else may have
        the old token.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      responses:
        '200':
          description: The player, with their new token.
          content: {application/json: {schema: {$ref: '#/components/schemas/PlayerWithToken'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/me/tokens:
    post:
      operationId: addMyToken
      tags: [players]
      summary: Get one more token
      description: >-
        For another device. You can have 20. With `revoke_others`, the new token replaces the one that
        you call with, and is your only one. A lost reply is then retried as for `POST /v1/players/me/token`.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/RescueRequest'}}}
      responses:
        '201': {$ref: '#/components/responses/NewToken'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: listTokens
      tags: [players]
      summary: List your tokens
      responses:
        '200':
          description: All of them, without their secrets.
          content: {application/json: {schema: {$ref: '#/components/schemas/TokenList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/{player_id}/tokens:
    post:
      operationId: addToken
      tags: [players]
      summary: Let a player back in
      description: >-
        For the operator. The player's other tokens still work, unless `revoke_others` is set.
      parameters:
      - {$ref: '#/components/parameters/PlayerId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/RescueRequest'}}}
      responses:
        '201': {$ref: '#/components/responses/NewToken'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/me/tokens/{token_id}:
    patch:
      operationId: labelToken
      tags: [players]
      summary: Rename a device
      parameters: [{$ref: '#/components/parameters/TokenId'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TokenRequest'}}}
      responses:
        '200':
          description: All of your tokens.
          content: {application/json: {schema: {$ref: '#/components/schemas/TokenList'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      operationId: revokeToken
      tags: [players]
      summary: Revoke a token
      description: >-
        You can revoke any token but your last one. An unknown id is not an error, so the request is safe
        to repeat.
      parameters: [{$ref: '#/components/parameters/TokenId'}]
      responses:
        '200':
          description: The tokens that are left.
          content: {application/json: {schema: {$ref: '#/components/schemas/TokenList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/{player_id}:
    delete:
      operationId: erasePlayer
      tags: [players]
      summary: Erase a player
      description: >-
        For the operator, or the player's app. It does what `DELETE /v1/players/me` does.
      parameters: [{$ref: '#/components/parameters/PlayerId'}]
      responses:
        '200':
          description: What is left of the player.
          content: {application/json: {schema: {$ref: '#/components/schemas/Player'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: getPlayer
      tags: [players]
      summary: Look a player up
      description: >-
        For the operator. It shows the player's name, and whether they are suspended.
      parameters: [{$ref: '#/components/parameters/PlayerId'}]
      responses:
        '200':
          description: The player.
          content: {application/json: {schema: {$ref: '#/components/schemas/Player'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/{player_id}/name:
    delete:
      operationId: eraseName
      tags: [players]
      summary: Erase a player's name
      description: For the operator. The player can choose another, unless they are suspended.
      parameters: [{$ref: '#/components/parameters/PlayerId'}]
      responses:
        '200':
          description: The player.
          content: {application/json: {schema: {$ref: '#/components/schemas/Player'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/{player_id}/suspension:
    put:
      operationId: suspendPlayer
      tags: [players]
      summary: Suspend a player
      description: >-
        For the operator. A suspended player can only read, and erase their name or themself. Their clocks
        keep running.
      parameters: [{$ref: '#/components/parameters/PlayerId'}]
      responses:
        '200':
          description: The player.
          content: {application/json: {schema: {$ref: '#/components/schemas/Player'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      operationId: liftSuspension
      tags: [players]
      summary: Lift a suspension
      parameters: [{$ref: '#/components/parameters/PlayerId'}]
      responses:
        '200':
          description: The player.
          content: {application/json: {schema: {$ref: '#/components/schemas/Player'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/{player_id}/record:
    get:
      operationId: getRecord
      tags: [players]
      summary: Read a player's record
      description: >-
        The player's finished games, counted by ruleset. Anyone can read it, and it includes private games.
        Practice does not count.
      security: [{token: []}, {}]
      parameters:
      - name: player_id
        in: path
        required: true
        description: Or `me`.
        schema: {type: string}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: One line for each ruleset.
          content: {application/json: {schema: {$ref: '#/components/schemas/RecordList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/{player_id}/luck:
    get:
      operationId: getLuck
      tags: [players]
      summary: Compare a player's cards with chance
      description: >-
        For that player and the operator. It counts the deals and draws in the player's newest 1,000 ended
        games. A game is counted a moment after it ends. Practice does not count. The report is evidence,
        not proof.
      parameters:
      - name: player_id
        in: path
        required: true
        description: Or `me`.
        schema: {type: string}
      - name: ruleset
        in: query
        description: All rulesets together if left out.
        schema: {$ref: '#/components/schemas/RulesetId'}
      responses:
        '200':
          description: The counts, and what they suggest.
          content: {application/json: {schema: {$ref: '#/components/schemas/LuckReport'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/{player_id}/partners:
    get:
      operationId: getPartners
      tags: [players]
      summary: Look for collusion
      description: >-
        For the operator. It lists the people whom a player met in their newest 1,000 ended games. For
        each pair, it shows how much more they feed each other than their play with others explains. The
        report is evidence, not proof.
      parameters: [{$ref: '#/components/parameters/PlayerId'}]
      responses:
        '200':
          description: Their partners, most met first.
          content: {application/json: {schema: {$ref: '#/components/schemas/PartnersReport'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/apps:
    post:
      operationId: createApp
      tags: [apps]
      summary: Create an app
      description: >-
        For the operator. An app's token can create players, host tables and read the feed of the app's
        players. It cannot see hidden cards or make moves. For those, the app uses each player's own token.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PlayerName'}}}
      responses:
        '201':
          description: The app, with its token.
          content: {application/json: {schema: {$ref: '#/components/schemas/AppWithToken'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: listApps
      tags: [apps]
      summary: List the apps
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: A page of apps.
          content: {application/json: {schema: {$ref: '#/components/schemas/AppList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/apps/{app_id}/token:
    post:
      operationId: replaceAppToken
      tags: [apps]
      summary: Replace an app's token
      description: >-
        The old token stops working at once, and the app's webhook is removed. Each of the app's players
        gets a new token at the next `PUT` for that player.
      parameters:
      - {$ref: '#/components/parameters/AppId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      responses:
        '200':
          description: The app, with its new token.
          content: {application/json: {schema: {$ref: '#/components/schemas/AppWithToken'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/apps/{app_id}:
    delete:
      operationId: deleteApp
      tags: [apps]
      summary: Delete an app
      description: >-
        For the operator. The app's token stops working, and its webhook is removed. Its players stay,
        with their own tokens.
      parameters: [{$ref: '#/components/parameters/AppId'}]
      responses:
        '200':
          description: The apps that are left.
          content: {application/json: {schema: {$ref: '#/components/schemas/AppList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/apps/me/players:
    get:
      operationId: listAppPlayers
      tags: [apps]
      summary: List your users
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: A page of players.
          content: {application/json: {schema: {$ref: '#/components/schemas/AppPlayerList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/apps/me/players/{external_id}:
    get:
      operationId: getAppPlayer
      tags: [apps]
      summary: Look up one of your users
      parameters: [{$ref: '#/components/parameters/ExternalId'}]
      responses:
        '200':
          description: The player.
          content: {application/json: {schema: {$ref: '#/components/schemas/AppPlayer'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      operationId: eraseAppPlayer
      tags: [apps]
      summary: Erase one of your users
      description: >-
        It does what `DELETE /v1/players/me` does. The id is then free, and its next `PUT` makes a new
        player. If the player is suspended the id stays taken, and its `PUT` gets 403.
      parameters: [{$ref: '#/components/parameters/ExternalId'}]
      responses:
        '200':
          description: What is left of the player.
          content: {application/json: {schema: {$ref: '#/components/schemas/Player'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    put:
      operationId: putAppPlayer
      tags: [apps]
      summary: Get the player for one of your users
      description: >-
        The first call creates the player. Later calls return the same player, with the name that they
        send. So an app need not store its players' ids or tokens.
      parameters: [{$ref: '#/components/parameters/ExternalId'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/AppPlayerName'}}}
      responses:
        '200':
          description: The player, with a working token.
          content: {application/json: {schema: {$ref: '#/components/schemas/PlayerWithToken'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/apps/me/webhook:
    put:
      operationId: putWebhook
      tags: [apps]
      summary: Have your notices posted to a URL
      description: >-
        Each notice of your feed is posted as `{"type", "timestamp", "data"}`, where `data` is the `Notice`,
        and is signed as Standard Webhooks 1.0 says. Answer with a 2xx within 15 seconds, or it is tried
        again, for three days. A 410 turns the webhook off. A later `PUT` keeps the secret and all that
        waits to be delivered, even with a new URL. It also turns the webhook on, and has failed deliveries
        tried again at once.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/WebhookRequest'}}}
      responses:
        '200':
          description: The webhook, with its secret.
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookWithSecret'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: getWebhook
      tags: [apps]
      summary: See how far behind your webhook is, and its last error
      responses:
        '200':
          description: The webhook.
          content: {application/json: {schema: {$ref: '#/components/schemas/Webhook'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      operationId: deleteWebhook
      tags: [apps]
      summary: Remove your webhook
      description: Its secret goes too. Replacing the app's token does the same.
      responses:
        '200':
          description: You now have no webhook.
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookRemoval'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/webhooks:
    get:
      operationId: listWebhooks
      tags: [apps]
      summary: List the apps' webhooks
      description: For the operator. No secret is shown.
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: A page of webhooks.
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/webhooks/resume:
    post:
      operationId: resumeWebhooks
      tags: [apps]
      summary: Resume webhooks after a restore
      description: >-
        For the operator. A restored store may be a trial copy, or may hold webhooks that were removed
        since the backup, so it delivers nothing until this is sent. A repeat does no harm.
      responses:
        '200':
          description: The webhooks.
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/rulesets:
    get:
      operationId: listRulesets
      tags: [games]
      summary: List the rulesets
      security: []
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: The rulesets that new games can use.
          content: {application/json: {schema: {$ref: '#/components/schemas/RulesetList'}}}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games:
    get:
      operationId: listGames
      tags: [games]
      summary: Find games
      description: >-
        Public games and your own, newest first. `status=waiting` finds tables to join. A page holds at
        most 100, and may be short, or even empty, before the last.
      security: [{token: []}, {}]
      parameters:
      - {name: status, in: query, schema: {$ref: '#/components/schemas/Status'}}
      - {$ref: '#/components/parameters/Ruleset'}
      - {$ref: '#/components/parameters/Player'}
      - {$ref: '#/components/parameters/Opponent'}
      - {$ref: '#/components/parameters/Series'}
      - {$ref: '#/components/parameters/Since'}
      - {$ref: '#/components/parameters/Until'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - name: turn
        in: query
        description: Games that are waiting for your move, reveal or return.
        schema: {type: string, enum: [mine]}
      responses:
        '200':
          description: A page of games.
          content: {application/json: {schema: {$ref: '#/components/schemas/GameList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    post:
      operationId: createGame
      tags: [games]
      summary: Create a game
      description: >-
        Take a seat next: the host is not seated yet, because a seal needs the game's `id`. A game of
        bots alone starts at once and plays itself out. A table that has not filled after 24 hours, or
        one turn's time if that is longer, is cancelled. `share` gives access to the game that `practice.from`
        names.
      parameters:
      - {$ref: '#/components/parameters/IdempotencyKey'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/GameRequest'}}}
      responses:
        '201':
          description: The host's view, with the `invite`.
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/matches:
    post:
      operationId: findMatch
      tags: [games]
      summary: Find a quick match
      description: >-
        Returns the fullest public, rated table that fits, or a new one. Take a seat at it next, and ask
        again if you get `game_full`. You keep the seat while you follow the game or your feed. It may
        be freed 30 seconds after you stop. A player who abandons two matches cannot join another for
        an hour. Leaving a full table, not revealing, and being away when the game ends all count as abandoning.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/MatchRequest'}}}
      responses:
        '200': {$ref: '#/components/responses/View'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/rematch:
    post:
      operationId: setRematch
      tags: [games]
      summary: Ask for a rematch of a game that is over
      description: >-
        Returns the view of a new table with the same host, settings and bots. A seat is reserved for
        each of the same people, and all who ask get the same table. Take your seat at it next. If the
        new table has been cancelled, ask for a rematch of that table, or ask with `renew`.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - name: renew
        in: query
        description: >-
          If the rematch was cancelled, or one of its people no longer has a seat kept there, set a new
          table in its place. The old game's `rematch` then names the new one.
        schema: {type: boolean}
      responses:
        '200': {$ref: '#/components/responses/View'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}:
    patch:
      operationId: renameGame
      tags: [games]
      summary: Change or erase a table's name or series
      description: For its host and the operator.
      parameters: [{$ref: '#/components/parameters/GameId'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TableWords'}}}
      responses:
        '200': {$ref: '#/components/responses/View'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      operationId: cancelGame
      tags: [games]
      summary: Cancel a table, or stop a game in play
      description: >-
        The operator can always do either. The host can cancel a table. The host can stop a game only
        if it is not rated, and either the host has no seat or no other person is still in the game. When
        a game is stopped, the hand has no score and the game has no winners. A tournament's director
        can do either to one of its games, unless they are rated.
      parameters: [{$ref: '#/components/parameters/GameId'}]
      responses:
        '200': {$ref: '#/components/responses/View'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: getGame
      tags: [games]
      summary: Read your view of a game
      description: Anyone may watch a public game, with or without a token.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/After'}
      - {$ref: '#/components/parameters/Wait'}
      - name: at
        in: query
        description: Show the table just after this event. Such a view has no receipt.
        schema: {type: integer, minimum: 1}
      - name: seat
        in: query
        description: >-
          Show the table as this seat saw it, or with `all` cards face up. Until a hand has finished,
          you can ask only for your own seat.
        schema: {type: string, pattern: '^([0-9]{1,3}|all)$'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      responses:
        '200': {$ref: '#/components/responses/View'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/seats:
    post:
      operationId: takeSeat
      tags: [games]
      summary: Take your reserved seat, or the lowest free one
      description: >-
        The game starts once the last seat is taken and every signed seat has sent `reveal`. If one has
        not revealed by the view's `deadline`, the table is cancelled. The host can also use this to seat
        a bot.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/SeatRequest'}}}
      responses:
        '200': {$ref: '#/components/responses/View'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/seats/me:
    delete:
      operationId: leaveSeat
      tags: [games]
      summary: Leave a game that has not started
      description: >-
        This also declines an invitation. Leaving a full table cancels it. Once the game has started,
        send the `resign` command instead.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      responses:
        '200': {$ref: '#/components/responses/View'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/seats/{seat}:
    delete:
      operationId: freeSeat
      tags: [games]
      summary: Free a seat
      description: >-
        For the host, while the table is not full. It removes the seat's player or bot, and ends any reservation
        of the seat.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {name: seat, in: path, required: true, schema: {type: integer, minimum: 0}}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      responses:
        '200': {$ref: '#/components/responses/View'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/commands:
    post:
      operationId: sendCommand
      tags: [games]
      summary: Make a move
      description: >-
        You can post any item of the view's `you.legal` as it is, or `resign`. A signed seat adds `signed`
        to its commands, and its first command is `reveal`.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Command'}
            examples:
              draw: {value: {type: draw_stock}}
              take: {value: {type: take_discard, play: {type: meld, cards: [5H, 6H, 7H]}}}
              discard: {value: {type: discard, card: KC, expected_seq: 41}}
      responses:
        '200':
          description: The events that the command caused, and your view just after them.
          content: {application/json: {schema: {$ref: '#/components/schemas/CommandResult'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/hint:
    get:
      operationId: getHint
      tags: [games]
      summary: Ask what the hard bot would do in your place
      description: >-
        It uses only what you have seen. The view's `hints` says whether you may ask.
      parameters: [{$ref: '#/components/parameters/GameId'}]
      responses:
        '200':
          description: A command that you may send now, and why.
          content: {application/json: {schema: {$ref: '#/components/schemas/Hint'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/plays:
    get:
      operationId: listPlays
      tags: [games]
      summary: Ask how some cards of yours can be tabled
      description: >-
        Use this when `legal` is shortened. The server puts the cards in order, and divides them among
        melds. If you have not drawn yet, each command takes the top discard and plays it with these cards.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - name: cards
        in: query
        required: true
        description: 'Up to 30 of your cards, with commas between them: `5H,6H,JK`.'
        schema: {type: string}
      responses:
        '200':
          description: The commands that would table just those cards.
          content: {application/json: {schema: {$ref: '#/components/schemas/Plays'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/events:
    get:
      operationId: listEvents
      tags: [games]
      summary: List a game's events
      description: >-
        Oldest first. An event's `private` holds the hidden cards in it that you may see.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/After'}
      - {$ref: '#/components/parameters/Wait'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      responses:
        '200':
          description: A page of events.
          content: {application/json: {schema: {$ref: '#/components/schemas/EventList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/stream:
    get:
      operationId: streamEvents
      tags: [games]
      summary: Follow a game as server-sent events
      description: >-
        Each message's `id` is the event's `seq`, and its `data` is an `Event`. A comment comes every
        10 seconds as a keep-alive. The stream closes when the game is over. If it closes sooner, reconnect
        with `Last-Event-ID`: you will miss no event and see none twice.
      security: [{token: []}, {ticket: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/After'}
      - {$ref: '#/components/parameters/LastEventId'}
      - name: views
        in: query
        description: >-
          Also send your `View`, as a message with `event: view` and no `id`. It comes when the stream
          opens, and after each batch that leaves you a move to make or ends the game, unless your own
          request made that batch. It always follows the events that it includes.
        schema: {type: boolean}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      responses:
        '200':
          description: The events, as they happen.
          content:
            text/event-stream:
              schema: {type: string}
              example: |
                id: 9
                data: {"game":"example","seq":9,"last":9,"type":"stock_drawn", ...}
        '204':
          description: The game is over and you have seen all of it. Do not reconnect.
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/tickets:
    post:
      operationId: createTicket
      tags: [games]
      summary: Get a ticket for a browser's EventSource
      description: >-
        For two minutes, `?ticket=` opens this game's stream as you. The ticket opens nothing else.
      parameters: [{$ref: '#/components/parameters/GameId'}]
      responses:
        '201':
          description: The ticket.
          content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/shares:
    post:
      operationId: createShare
      tags: [games]
      summary: Let others watch a game
      description: >-
        For the game's players and its host. Whoever passes `?share=` has a spectator's rights to this
        game. They can follow it, see every card of its finished hands, replay it and export it.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      responses:
        '201':
          description: The share.
          content: {application/json: {schema: {$ref: '#/components/schemas/NewShare'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: listShares
      tags: [games]
      summary: List a game's shares
      parameters: [{$ref: '#/components/parameters/GameId'}]
      responses:
        '200':
          description: All of them, without their secrets.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShareList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/shares/{share_id}:
    delete:
      operationId: revokeShare
      tags: [games]
      summary: Revoke a share
      description: >-
        For the game's players and its host. Streams that were opened with the share end.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/ShareId'}
      responses:
        '200':
          description: The shares that are left.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShareList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments:
    get:
      operationId: listTournaments
      tags: [tournaments]
      summary: Find tournaments
      description: Public ones and your own, newest first. A page holds at most 100.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - name: status
        in: query
        schema: {$ref: '#/components/schemas/TournamentStatus'}
      - name: player
        in: query
        description: Tournaments that this player or app directs or has entered. An id, or `me`.
        schema: {type: string, pattern: '^(me|[0-9a-f]{16})$'}
      responses:
        '200':
          description: A page of tournaments.
          content:
            application/json: {schema: {$ref: '#/components/schemas/TournamentListingList'}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    post:
      operationId: createTournament
      tags: [tournaments]
      summary: Create a tournament
      description: >-
        You become its director. You may enter it too, but once it has started only the operator can then
        rule, stop a game or remove an entry.
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TournamentRequest'}}}
      responses:
        '201':
          description: The director's view, with any `invite`.
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Tournament'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}:
    get:
      operationId: getTournament
      tags: [tournaments]
      summary: Read a tournament
      description: >-
        Whoever may see it may also watch, replay and export its games. With an `invite`, pass that to
        the games' routes too.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/After'}
      - {$ref: '#/components/parameters/Wait'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '200': {$ref: '#/components/responses/Tournament'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    patch:
      operationId: renameTournament
      tags: [tournaments]
      summary: Change or erase a tournament's name
      description: For its director and the operator.
      parameters: [{$ref: '#/components/parameters/TournamentId'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TournamentName'}}}
      responses:
        '200': {$ref: '#/components/responses/Tournament'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    delete:
      operationId: cancelTournament
      tags: [tournaments]
      summary: Cancel a tournament
      description: >-
        For its director and the operator. Its tables that have not started are cancelled too. A game
        in play goes on.
      parameters: [{$ref: '#/components/parameters/TournamentId'}]
      responses:
        '200': {$ref: '#/components/responses/Tournament'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/entries:
    post:
      operationId: enterTournament
      tags: [tournaments]
      summary: Enter a tournament
      description: >-
        Each of your tables then comes as an `invited` notice, and as `you.game` in the view. Take your
        seat within `show_seconds`, or you forfeit the round. `swiss` takes late entries until its middle
        round is paired. After the start nobody enters twice.
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/EntryRequest'}}}
      responses:
        '200': {$ref: '#/components/responses/Tournament'}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/entries/me:
    delete:
      operationId: withdrawEntry
      tags: [tournaments]
      summary: Withdraw from a tournament
      description: >-
        This withdraws your partners too, or takes back your naming of them. You forfeit a table that
        has not started. A game in play goes on.
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      responses:
        '200': {$ref: '#/components/responses/Tournament'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/entries/{entry}:
    delete:
      operationId: removeEntry
      tags: [tournaments]
      summary: Remove an entry
      description: For the director and the operator. It has the effect of a withdrawal.
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {name: entry, in: path, required: true, schema: {type: integer, minimum: 0}}
      responses:
        '200': {$ref: '#/components/responses/Tournament'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/rounds:
    post:
      operationId: startRound
      tags: [tournaments]
      summary: Start the first round, or the next
      description: >-
        For the director and the operator. It takes two entries, and the round before must have ended.
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      responses:
        '200': {$ref: '#/components/responses/Tournament'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/events:
    get:
      operationId: listTournamentEvents
      tags: [tournaments]
      summary: List a tournament's events
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/After'}
      - {$ref: '#/components/parameters/Wait'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '200':
          description: A page of events, oldest first.
          content:
            application/json: {schema: {$ref: '#/components/schemas/TournamentEventList'}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/stream:
    get:
      operationId: streamTournamentEvents
      tags: [tournaments]
      summary: Follow a tournament as server-sent events
      description: >-
        This works as a game's stream does. Each message's `data` is a `TournamentEvent`.
      security: [{token: []}, {ticket: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/After'}
      - {$ref: '#/components/parameters/LastEventId'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '200':
          description: The events, as they happen.
          content: {text/event-stream: {schema: {type: string}}}
        '204': {description: It is over and you have seen all of it. Do not reconnect.}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/tickets:
    post:
      operationId: createTournamentTicket
      tags: [tournaments]
      summary: Get a ticket for a browser's EventSource
      description: For two minutes, `?ticket=` opens this tournament's stream as you.
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '201':
          description: The ticket.
          content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/standings:
    get:
      operationId: listTournamentStandings
      tags: [tournaments]
      summary: Read a tournament's standings alone
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '200':
          description: A page of the standings, the best first.
          content:
            application/json: {schema: {$ref: '#/components/schemas/TournamentStandingList'}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/standings.csv:
    get:
      operationId: saveTournamentStandings
      tags: [tournaments]
      summary: Save a tournament's standings as CSV
      description: >-
        Each cell of `names` begins with an apostrophe, so that a spreadsheet keeps it as text.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '200':
          description: The standings, in UTF-8.
          content: {text/csv: {schema: {type: string}}, text/plain: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/rulings:
    get:
      operationId: listTournamentRulings
      tags: [tournaments]
      summary: List the director's and the operator's rulings on a tournament's games
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '200':
          description: A page of rulings, oldest first.
          content:
            application/json: {schema: {$ref: '#/components/schemas/TournamentRulingList'}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/disputes:
    get:
      operationId: listTournamentDisputes
      tags: [tournaments]
      summary: List the disputes about a tournament's games
      description: >-
        The director and the operator see them all. A player sees those about their own games. A page
        may be short, or even empty, before the last.
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '200':
          description: A page of disputes, oldest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/DisputeList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/tournaments/{tournament_id}/export:
    get:
      operationId: exportTournament
      tags: [tournaments]
      summary: Export a tournament
      description: >-
        The first line is the tournament, in the format `rummy-tournament/1`. Each later line is the `Export`
        of one of its games. That is all that `rummy verify` needs. A game that cannot be exported is
        reported as in `GET /v1/exports`.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/TournamentId'}
      - {$ref: '#/components/parameters/Invite'}
      responses:
        '200':
          description: One JSON document a line.
          content:
            application/x-ndjson: {schema: {type: string}}
            text/plain: {schema: {type: string}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/feed:
    get:
      operationId: readFeed
      tags: [feed]
      summary: Read what needs you
      description: A player gets their own notices. An app gets the notices of all its players.
      parameters:
      - name: after
        in: query
        description: >-
          The `next` of your previous request. If left out, the feed starts with everything that needs
          you now.
        schema: {type: string, pattern: '^(?:([0-9]{1,18})-([0-9]{1,18})-([0-9]{1,18}))?$'}
      - name: wait
        in: query
        description: Seconds to wait for a notice. More than 30 counts as 30.
        schema: {type: number, minimum: 0}
      responses:
        '200':
          description: Up to 500 notices, oldest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/feed/stream:
    get:
      operationId: streamFeed
      tags: [feed]
      summary: Follow your feed as server-sent events
      description: >-
        Each message's `data` is a `Notice`, and its `id` is a cursor. To reconnect, send the last `id`
        as `Last-Event-ID`. A keep-alive comes every 10 seconds, with an `id` and no `data`.
      parameters:
      - name: after
        in: query
        description: >-
          The `next` of your previous request. If left out, the feed starts with everything that needs
          you now.
        schema: {type: string, pattern: '^(?:([0-9]{1,18})-([0-9]{1,18})-([0-9]{1,18}))?$'}
      - name: Last-Event-ID
        in: header
        description: The last `id` that you received. It overrides `after`.
        schema: {type: string, pattern: '^(?:([0-9]{1,18})-([0-9]{1,18})-([0-9]{1,18}))?$'}
      responses:
        '200':
          description: The notices, as they arise.
          content:
            text/event-stream:
              schema: {type: string}
              example: |
                id: 1772360100123456-...
                data: {"type":"your_turn", ...}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/hands:
    get:
      operationId: listHands
      tags: [records]
      summary: List the finished hands
      description: At most 50 to a page.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      responses:
        '200':
          description: A page of hand records.
          content: {application/json: {schema: {$ref: '#/components/schemas/HandList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/hands/{hand}:
    get:
      operationId: getHand
      tags: [records]
      summary: Read a finished hand
      description: A hand that is still being played gives `hand_in_progress`.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {name: hand, in: path, required: true, schema: {type: integer, minimum: 1}}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      responses:
        '200':
          description: The deal, the moves and the score sheet.
          content: {application/json: {schema: {$ref: '#/components/schemas/HandRecord'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/refusals:
    get:
      operationId: listRefusals
      tags: [records]
      summary: List refused commands
      description: >-
        The last 100 refusals of each seat. Until a hand ends, you see only your own refusals from it.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      responses:
        '200':
          description: A page of refusals.
          content: {application/json: {schema: {$ref: '#/components/schemas/RefusalList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/export:
    get:
      operationId: exportGame
      tags: [records]
      summary: Export a game
      description: >-
        The public events and a receipt, which is all that `rummy verify` needs. A long game is sent as
        it is read. If the store fails meanwhile, the reply ends with a broken connection.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      responses:
        '200':
          description: The export file.
          content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/keys:
    get:
      operationId: listKeys
      tags: [records]
      summary: List the public signing keys
      security: []
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: The current key and then the past ones.
          content: {application/json: {schema: {$ref: '#/components/schemas/KeyList'}}}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/exports:
    get:
      operationId: streamExports
      tags: [records]
      summary: Export many games
      description: >-
        The finished and cancelled games that `GET /v1/games` would list, in the order of the public log.
        So `after` misses no game. Each line is one game's export. If a game cannot be exported, its line
        is a `Problem` with the game's id in `game`. If the store fails, the last line is a `Problem`.
        A reply with any such line ends with a broken connection, so a download that ends cleanly is complete.
      security: [{token: []}, {}]
      parameters:
      - name: status
        in: query
        description: Both, if left out.
        schema: {type: string, enum: [finished, cancelled]}
      - {$ref: '#/components/parameters/Ruleset'}
      - {$ref: '#/components/parameters/Player'}
      - {$ref: '#/components/parameters/Opponent'}
      - {$ref: '#/components/parameters/Series'}
      - {$ref: '#/components/parameters/Since'}
      - {$ref: '#/components/parameters/Until'}
      - name: after
        in: query
        description: The id of the last game that you received whole.
        schema: {type: string, pattern: '^[^\x00]*$'}
      responses:
        '200':
          description: One `Export` a line.
          content:
            application/x-ndjson: {schema: {type: string}}
            text/plain: {schema: {type: string}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/log/checkpoint:
    get:
      operationId: getCheckpoint
      tags: [records]
      summary: Read the public log's size and root
      description: >-
        The log has an entry for each game that has ended and each ruling. It is served as c2sp.org/tlog-tiles
        says, and signed with the current key of `/v1/keys`.
      security: []
      responses:
        '200':
          description: A signed note.
          content: {text/plain: {schema: {type: string}}}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/log/tile/{level}/{tile}:
    get:
      operationId: getTile
      tags: [records]
      summary: Read a tile of the public log
      security: []
      parameters:
      - name: level
        in: path
        required: true
        description: A number for hashes, or `entries`.
        schema: {type: string}
      - name: tile
        in: path
        required: true
        description: As in `x001/234`, followed by `.p/56` for a partial tile.
        schema: {type: string}
      responses:
        '200':
          description: Up to 256 hashes, or entries that each follow their length.
          content: {application/octet-stream: {schema: {type: string}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/leaderboard:
    get:
      operationId: listLeaders
      tags: [records]
      summary: Read a ruleset's leaderboard
      description: >-
        The highest rating first, and provisional ones after the rest. At most 100 to a page. Suspended
        players are left out.
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - name: ruleset
        in: query
        required: true
        schema: {$ref: '#/components/schemas/RulesetId'}
      responses:
        '200':
          description: A page of players.
          content: {application/json: {schema: {$ref: '#/components/schemas/LeaderList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/standings:
    get:
      operationId: getStandings
      tags: [records]
      summary: Read the standings of a series
      description: >-
        They count the finished games of that host and series that you may see, and `complete` says whether
        those are all. With a share of the series they count every game. Practice does not count.
      security: [{token: []}, {}]
      parameters:
      - name: host
        in: query
        required: true
        description: The id of a player or an app, or `me`.
        schema: {type: string, pattern: '^(me|[0-9a-f]{16})$'}
      - name: series
        in: query
        required: true
        schema: {type: string, minLength: 1}
      - name: share
        in: query
        description: A share of the series. One that is not valid is ignored.
        schema: {type: string}
      responses:
        '200':
          description: The standings.
          content: {application/json: {schema: {$ref: '#/components/schemas/Standings'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/standings/shares:
    post:
      operationId: createSeriesShare
      tags: [records]
      summary: Let others read the whole standings of a series
      description: >-
        For a series that you host, which need have no game yet. Whoever passes `?share=` to `GET /v1/standings`
        sees everybody's name and totals. The share opens none of the games.
      parameters:
      - name: series
        in: query
        required: true
        schema: {type: string, minLength: 1}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      responses:
        '201':
          description: The share.
          content: {application/json: {schema: {$ref: '#/components/schemas/NewShare'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: listSeriesShares
      tags: [records]
      summary: List the shares of a series that you host
      parameters:
      - name: series
        in: query
        required: true
        schema: {type: string, minLength: 1}
      responses:
        '200':
          description: All of them, without their secrets.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShareList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/standings/shares/{share_id}:
    delete:
      operationId: revokeSeriesShare
      tags: [records]
      summary: Revoke a share of a series that you host
      parameters:
      - {$ref: '#/components/parameters/ShareId'}
      - name: series
        in: query
        required: true
        schema: {type: string, minLength: 1}
      responses:
        '200':
          description: The shares that are left.
          content: {application/json: {schema: {$ref: '#/components/schemas/ShareList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/replays:
    post:
      operationId: createReplay
      tags: [replays]
      summary: Replay a stored game or an export
      description: >-
        A worker checks the game and builds its frames. Only you can read the replay, and it expires after
        an hour. The body may hold 64 MiB, and may also be the export file itself.
      parameters:
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ReplayRequest'}}}
      responses:
        '202':
          description: The replay. Poll its `Location` until it is `done`.
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Replay'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/replays/{replay_id}:
    get:
      operationId: getReplay
      tags: [replays]
      summary: Read a replay
      parameters: [{$ref: '#/components/parameters/ReplayId'}]
      responses:
        '200':
          description: Its progress, and in the end its report.
          content: {application/json: {schema: {$ref: '#/components/schemas/Replay'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/replays/{replay_id}/frames:
    get:
      operationId: listFrames
      tags: [replays]
      summary: List a replay's frames
      description: >-
        There is a frame for each event of each finished hand that the audit accepted. Until the replay
        is `done`, this gives `not_ready`.
      parameters:
      - {$ref: '#/components/parameters/ReplayId'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - name: hand
        in: query
        description: All hands if left out.
        schema: {type: integer, minimum: 1}
      responses:
        '200':
          description: A page of frames.
          content: {application/json: {schema: {$ref: '#/components/schemas/FrameList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/disputes:
    post:
      operationId: openDispute
      tags: [disputes]
      summary: Dispute a hand
      description: >-
        For the game's players and the operator. Each may open 20 disputes about one game. A damaged or
        lost game can be disputed too, and a dispute never waits behind replays. The body may hold 256
        KiB.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DisputeRequest'}}}
      responses:
        '202':
          description: The dispute. Poll its `Location` until it is `done`.
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Dispute'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: listGameDisputes
      tags: [disputes]
      summary: List a game's disputes
      description: For the game's players, the director of its tournament, and the operator.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      responses:
        '200':
          description: A page of disputes.
          content: {application/json: {schema: {$ref: '#/components/schemas/DisputeList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/players/me/disputes:
    get:
      operationId: listOwnDisputes
      tags: [disputes]
      summary: List your disputes
      description: >-
        For a player. It has every dispute that you opened, and those that others opened about your newest
        200 games. Newest first.
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - name: cursor
        in: query
        description: The `next` of the previous page.
        schema: {type: string, pattern: '^[0-9a-f]{0,64}$'}
      responses:
        '200':
          description: A page of disputes.
          content: {application/json: {schema: {$ref: '#/components/schemas/DisputeList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/disputes:
    get:
      operationId: listDisputes
      tags: [disputes]
      summary: Read the operator's queue
      description: Oldest first.
      parameters:
      - {$ref: '#/components/parameters/Limit'}
      - name: cursor
        in: query
        description: The `next` of the previous page.
        schema: {type: string, pattern: '^[0-9a-f]{0,64}$'}
      - name: ruled
        in: query
        description: List the disputes that have a ruling, instead of those that have none.
        schema: {type: boolean}
      responses:
        '200':
          description: A page of disputes.
          content: {application/json: {schema: {$ref: '#/components/schemas/DisputeList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/disputes/{dispute_id}:
    get:
      operationId: getDispute
      tags: [disputes]
      summary: Read a dispute
      parameters: [{$ref: '#/components/parameters/DisputeId'}]
      responses:
        '200':
          description: The claim, the report and any rulings.
          content: {application/json: {schema: {$ref: '#/components/schemas/Dispute'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/disputes/{dispute_id}/ruling:
    post:
      operationId: ruleOnDispute
      tags: [disputes]
      summary: Rule on a dispute
      description: >-
        For the operator, and for the director of the game's tournament. A ruling is added to those before
        it, and never changes the game's record. One with an `effect` changes how the game counts, and
        needs the game to have ended. A director's effect counts only in the tournament.
      parameters:
      - {$ref: '#/components/parameters/DisputeId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RulingRequest'}}}
      responses:
        '200':
          description: The dispute.
          content: {application/json: {schema: {$ref: '#/components/schemas/Dispute'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /v1/games/{game_id}/rulings:
    post:
      operationId: ruleOnGame
      tags: [disputes]
      summary: Rule on a game, with no dispute
      description: >-
        For the operator. The game must have ended, and its record never changes. The latest effect counts
        in records, ratings and standings. Each ruling is entered in the public log. The director of the
        game's tournament may rule too, until the operator has. That counts only in the tournament, and
        is listed there.
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/IdempotencyKey'}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/GameRulingRequest'}}}
      responses:
        '201':
          description: The ruling.
          content: {application/json: {schema: {$ref: '#/components/schemas/GameRuling'}}}
        '400': {$ref: '#/components/responses/Malformed'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}
    get:
      operationId: listRulings
      tags: [disputes]
      summary: List the rulings that had an effect on a game
      security: [{token: []}, {}]
      parameters:
      - {$ref: '#/components/parameters/GameId'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Invite'}
      - {$ref: '#/components/parameters/Share'}
      responses:
        '200':
          description: A page of rulings, oldest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/GameRulingList'}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/RateLimited'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /healthz:
    get:
      operationId: checkAlive
      tags: [server]
      summary: Is the API alive?
      security: []
      responses: {'200': {$ref: '#/components/responses/Healthy'}}

  /readyz:
    get:
      operationId: checkReady
      tags: [server]
      summary: Can the API reach the store and a worker?
      security: []
      responses:
        '200': {$ref: '#/components/responses/Healthy'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /metrics:
    get:
      operationId: readMetrics
      tags: [server]
      summary: Prometheus metrics, for the operator
      responses:
        '200':
          description: The text exposition format.
          content: {text/plain: {schema: {type: string}}}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '503': {$ref: '#/components/responses/Unavailable'}

  /openapi.yaml:
    get:
      operationId: getContract
      tags: [server]
      summary: This document
      security: []
      responses:
        '200':
          description: OpenAPI 3.1.
          content: {text/yaml: {schema: {type: string}}}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: A player's token, an app's, or the operator's.
    ticket:
      type: apiKey
      in: query
      name: ticket
      description: From a game's or a tournament's `/tickets`. A token never goes in a URL.
  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        Makes a retry safe. For at least 24 hours, a repeat of a success gets the first answer and changes
        nothing, also when the two race. Keys are yours alone, for this route and game. Refusals are not
        kept.
      schema: {type: string, minLength: 1, maxLength: 255}

    Limit:
      name: limit
      in: query
      description: A page holds at most 1,000 items, whatever you ask for.
      schema: {type: integer, minimum: 1, maximum: 2147483647}

    Cursor:
      name: cursor
      in: query
      description: The `next` of the previous page.
      schema: {type: string}

    PlayerId: {name: player_id, in: path, required: true, schema: {type: string}}

    TokenId: {name: token_id, in: path, required: true, schema: {type: string}}

    AppId: {name: app_id, in: path, required: true, schema: {type: string}}

    ExternalId:
      name: external_id
      in: path
      required: true
      description: The app's own id for its user.
      schema: {type: string, minLength: 1, maxLength: 255}

    Ruleset: {name: ruleset, in: query, schema: {$ref: '#/components/schemas/RulesetId'}}

    Player:
      name: player
      in: query
      description: Games that this player hosts, sits in or is invited to. An id, or `me`.
      schema: {type: string, pattern: '^(me|[0-9a-f]{16})$'}

    Opponent:
      name: opponent
      in: query
      description: >-
        Games in which this player has a seat. If you are a player and leave out `player`, you get only
        your own games.
      schema: {type: string, pattern: '^(me|[0-9a-f]{16})$'}

    Series: {name: series, in: query, schema: {type: string, minLength: 1}}

    Since:
      name: since
      in: query
      description: >-
        Games created at this time or later. Give an ISO 8601 date or time. The default time zone is UTC.
      schema: {type: string}

    Until:
      name: until
      in: query
      description: Games created before this time.
      schema: {type: string}

    Invite:
      name: invite
      in: query
      description: >-
        Opens a private game while it waits for players. A tournament's invite opens the tournament, and
        lets you watch its games.
      schema: {type: string}

    Share:
      name: share
      in: query
      description: Lets you watch a private game, and replay and export it.
      schema: {type: string}

    GameId: {name: game_id, in: path, required: true, schema: {type: string}}

    After:
      name: after
      in: query
      description: The last `seq` that you have seen.
      schema: {type: integer, minimum: 0, maximum: 2147483647}

    Wait:
      name: wait
      in: query
      description: >-
        Seconds to wait for an event later than `after`. A request for a view with no `after` waits for
        the game's next event. More than 30 counts as 30.
      schema: {type: number, minimum: 0}

    LastEventId:
      name: Last-Event-ID
      in: header
      description: The last `seq` that you have seen. It overrides `after`.
      schema: {type: string, pattern: '^[0-9]*$'}

    ShareId:
      name: share_id
      in: path
      required: true
      description: Or the share itself.
      schema: {type: string}

    TournamentId: {name: tournament_id, in: path, required: true, schema: {type: string}}

    ReplayId: {name: replay_id, in: path, required: true, schema: {type: string}}

    DisputeId: {name: dispute_id, in: path, required: true, schema: {type: string}}
  responses:
    Conflict:
      description: >-
        Not at this point of the game: `stale_view`, `not_your_turn`, `wrong_phase`, `game_not_playing`,
        `game_full`, `already_seated`, `hand_in_progress`, `quota_reached`, `not_ready` or `last_token`.
        `game_damaged` means that the stored game is not as the server wrote it.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    Forbidden:
      description: >-
        `forbidden`, or `not_seated`: you have no seat here, resigned it or are eliminated.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    Healthy:
      description: It is.
      content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}

    Invalid:
      description: >-
        `invalid_request` (the detail names the field), `idempotency_key_reused`, or `bad_signature`:
        a signed seat's signature is missing or wrong. For a command that breaks a rule: `card_not_held`,
        `invalid_meld`, `invalid_declaration`, `invalid_lay_off`, `discard_must_be_played`, `cannot_discard_taken_card`,
        `stock_empty`, `not_in_ruleset`, `too_much_deadwood` or `contract_not_met`.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    Malformed:
      description: >-
        `malformed_request`: the body is not JSON, repeats a key, or is nested too deep.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    NewToken:
      description: The token.
      content: {application/json: {schema: {$ref: '#/components/schemas/NewToken'}}}

    NotFound:
      description: '`not_found`: it does not exist, or it is private.'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    Player:
      description: Your player.
      content: {application/json: {schema: {$ref: '#/components/schemas/Me'}}}

    RateLimited:
      description: '`rate_limited`: too many requests or open streams.'
      headers: {Retry-After: {description: Seconds to wait., schema: {type: integer}}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    TooLarge:
      description: '`too_large`: the body is over its limit.'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    Tournament:
      description: The tournament as you may see it.
      content: {application/json: {schema: {$ref: '#/components/schemas/Tournament'}}}

    Unauthorized:
      description: '`unauthorized`: the token is missing or wrong.'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    Unavailable:
      description: >-
        `store_unavailable`. A write may or may not have been stored: send it again with the same `Idempotency-Key`.
        `too_new` means that a newer release wrote this game: retry, and a newer process will answer.
      headers: {Retry-After: {description: Seconds to wait., schema: {type: integer}}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

    View:
      description: The game as you may see it.
      content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}
  schemas:
    Answer:
      type: object
      required: [topic, question, ok, answer]
      properties:
        topic: {type: string, enum: [deal, score, moves, movers, bots, record, refusals]}
        question: {type: string}
        ok:
          type: [boolean, 'null']
          description: >-
            True only if the evidence proves it even against a dishonest operator. False if there is a
            fault. Otherwise it is null, and `answer` says whose word you must take.
        answer: {type: string}

    AnswerCommand:
      type: object
      additionalProperties: false
      required: [type, allow]
      properties:
        type: {type: string, const: answer}
        allow: {type: boolean, description: Whether the partner who asked may go out.}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    App:
      type: object
      required: [id, name]
      properties: {id: {type: string}, name: {type: string}}

    AppList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/App'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    AppPlayer:
      type: object
      required: [id, name, external_id]
      properties:
        id: {type: string}
        name: {type: [string, 'null'], description: Null once erased.}
        external_id:
          type: [string, 'null']
          description: >-
            Null if the player has had no `PUT` since the server began to keep these ids.
        suspended:
          type: boolean
          description: Present only if the player is suspended. They can then only read and erase.

    AppPlayerList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/AppPlayer'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    AppPlayerName:
      type: object
      additionalProperties: false
      properties:
        name:
          type: string
          minLength: 1
          description: >-
            As for any player. If it is left out, or the player is suspended, the name is unchanged.
      examples: [{name: Ada}]

    AppWithToken:
      type: object
      required: [id, name, token]
      properties:
        id: {type: string}
        name: {type: string}
        token:
          type: string
          description: The app's token. It is shown only in this reply.

    ArrangeCommand:
      type: object
      description: Uses the card on offer.
      additionalProperties: false
      required: [type, melds]
      properties:
        type: {type: string, const: arrange}
        melds:
          type: array
          items: {$ref: '#/components/schemas/TypedCards'}
          description: >-
            All your melds as they will lie. They hold the card on offer, every card that you have melded,
            and any cards from your hand.
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    ArrangedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: arranged}
          data:
            type: object
            description: The seat uses the card on offer, and lays all its melds anew.
            required: [seat, by, card, cards, melds, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              card:
                $ref: '#/components/schemas/Card'
                description: The card on offer, which leaves the top of the discard pile.
              cards:
                $ref: '#/components/schemas/Cards'
                description: The cards that come from the hand.
              melds: {$ref: '#/components/schemas/Melds'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    AskCommand:
      type: object
      description: Asks your partner whether you may go out in this turn.
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: ask}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    AskedOptions:
      type: object
      description: >-
        The options of all rulesets. Each ruleset accepts only its own: see `GET /v1/rulesets`.
      additionalProperties: false
      properties:
        ace_high: {type: boolean}
        ask_partner: {type: boolean}
        big_gin_bonus: {type: [integer, 'null']}
        box_bonus: {type: integer}
        buy_seconds: {type: integer}
        buys: {type: [integer, 'null']}
        canastas: {type: [integer, 'null']}
        clean_books: {type: integer}
        dirty_books: {type: integer}
        first_drop: {type: integer}
        first_meld: {type: integer}
        first_round: {type: boolean}
        game_bonus: {type: integer}
        gin_bonus: {type: integer}
        hands: {type: [integer, 'null']}
        jokers: {type: integer}
        knock_limit: {type: integer}
        middle_drop: {type: integer}
        oklahoma: {type: boolean}
        rejoins: {type: integer}
        round_the_corner: {type: boolean}
        rummy_bonus: {type: boolean}
        take_for_lay_off: {type: boolean}
        target: {type: [integer, 'null']}
        three_wilds: {type: boolean}
        undercut_bonus: {type: integer}
        wild_deuces: {type: boolean}

    BasicOptions:
      type: object
      additionalProperties: false
      properties:
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to 5.
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends when a score reaches this. Defaults to null.
        ace_high:
          type: boolean
          description: An ace may also follow the king in a run. Defaults to false.
        round_the_corner:
          type: boolean
          description: A run may go on past the ace, as in Q-K-A-2. Defaults to false.
        jokers:
          type: integer
          minimum: 0
          maximum: 2
          description: >-
            Jokers to add, two for each pack at most. They are wild, and worth 15. Defaults to 0.
        wild_deuces:
          type: boolean
          description: Twos are wild, and worth 15. Defaults to false.
        rummy_bonus:
          type: boolean
          description: >-
            Going out in the turn of one's first play doubles the others' points. Defaults to false.

    BigGinShownEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: big_gin_shown}
          data:
            type: object
            description: A knock with every card in melds, and none thrown.
            required: [seat, by, melds, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              melds: {$ref: '#/components/schemas/Melds'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    Bonus:
      type: object
      description: Points for the seat's whole side. A penalty is a negative bonus.
      required: [seat, reason, points]
      properties:
        seat: {type: integer}
        reason:
          type: string
          description: The same as a `reason` in the hand's score sheet.
        points: {type: integer}
        card:
          $ref: '#/components/schemas/Card'
          description: Only in a bonus for a red three.

    BotLevel: {type: string, enum: [easy, medium, hard]}

    BotRevision:
      type: object
      description: The bot that chose a move.
      required: [level, revision]
      properties: {level: {$ref: '#/components/schemas/BotLevel'}, revision: {type: integer}}

    BuyAskedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: buy_asked}
          data:
            type: object
            required: [seat, by, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    BuyCommand:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: buy}
        offer: {type: integer, description: Required., minimum: 1}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    By: {type: string, enum: [player, bot, clock]}

    BySeat:
      type: array
      items: {type: integer}
      description: One number for each seat.

    CanastaOptions:
      type: object
      additionalProperties: false
      properties:
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends when a score reaches this. Defaults to 5000.
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to null.
        canastas:
          type: [integer, 'null']
          minimum: 1
          maximum: 5
          description: Canastas that going out needs. Defaults to null.
        ask_partner:
          type: boolean
          description: >-
            A player must ask their partner before going out. Only with partners. Defaults to false.

    Card:
      type: string
      description: A rank of `A23456789TJQK`, then a suit of `CDHS`. A joker is `JK`.
      pattern: ^([A2-9TJQK][CDHS]|JK)$
      examples: [7H]

    CardTurnedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: card_turned}
          data:
            type: object
            description: >-
              The stock's top card is turned up onto the discard pile, where it is on offer.
            required: [seat, by, card, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              card: {$ref: '#/components/schemas/Card'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    Cards: {type: array, items: {$ref: '#/components/schemas/Card'}}

    CheckedReceipt:
      type: object
      required: [seq, key, standing]
      properties:
        seq: {type: integer}
        key: {type: string}
        standing:
          type: string
          enum: [confirmed, contradicted, newer, untrusted, forged, other_game]

    ClockRestartedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: clock_restarted}
          data:
            type: object
            description: >-
              The server could take no moves for a while, so the seats that must act get their full time
              again.
            required: [since]
            properties:
              since:
                type: string
                description: When the server could take moves again. The clock runs from then.

    Command:
      oneOf:
      - {$ref: '#/components/schemas/DrawStockCommand'}
      - {$ref: '#/components/schemas/TakeDiscardCommand'}
      - {$ref: '#/components/schemas/MeldCommand'}
      - {$ref: '#/components/schemas/LayOffCommand'}
      - {$ref: '#/components/schemas/DiscardCommand'}
      - {$ref: '#/components/schemas/KnockCommand'}
      - {$ref: '#/components/schemas/DeclareCommand'}
      - {$ref: '#/components/schemas/DropCommand'}
      - {$ref: '#/components/schemas/GoDownCommand'}
      - {$ref: '#/components/schemas/SwapJokerCommand'}
      - {$ref: '#/components/schemas/PassCommand'}
      - {$ref: '#/components/schemas/BuyCommand'}
      - {$ref: '#/components/schemas/ArrangeCommand'}
      - {$ref: '#/components/schemas/ForceCommand'}
      - {$ref: '#/components/schemas/AskCommand'}
      - {$ref: '#/components/schemas/AnswerCommand'}
      - {$ref: '#/components/schemas/ResignCommand'}
      - {$ref: '#/components/schemas/ReturnCommand'}
      - {$ref: '#/components/schemas/RevealCommand'}
      discriminator:
        propertyName: type
        mapping:
          draw_stock: '#/components/schemas/DrawStockCommand'
          take_discard: '#/components/schemas/TakeDiscardCommand'
          meld: '#/components/schemas/MeldCommand'
          lay_off: '#/components/schemas/LayOffCommand'
          discard: '#/components/schemas/DiscardCommand'
          knock: '#/components/schemas/KnockCommand'
          declare: '#/components/schemas/DeclareCommand'
          drop: '#/components/schemas/DropCommand'
          go_down: '#/components/schemas/GoDownCommand'
          swap_joker: '#/components/schemas/SwapJokerCommand'
          pass: '#/components/schemas/PassCommand'
          buy: '#/components/schemas/BuyCommand'
          arrange: '#/components/schemas/ArrangeCommand'
          force: '#/components/schemas/ForceCommand'
          ask: '#/components/schemas/AskCommand'
          answer: '#/components/schemas/AnswerCommand'
          resign: '#/components/schemas/ResignCommand'
          return: '#/components/schemas/ReturnCommand'
          reveal: '#/components/schemas/RevealCommand'

    CommandResult:
      type: object
      required: [events, view]
      properties:
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        view: {$ref: '#/components/schemas/View'}

    ConquianOptions:
      type: object
      additionalProperties: false
      properties:
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends when a score reaches this. Defaults to 3.
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to null.

    Contract:
      type: object
      required: [sets, runs, uses_every_card]
      properties:
        sets: {type: integer}
        runs: {type: integer}
        uses_every_card: {type: boolean}

    ContractOptions:
      type: object
      additionalProperties: false
      properties:
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 7
          description: The game ends after this many hands. Defaults to 7.
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends when a score reaches this. Defaults to null.
        buys:
          type: [integer, 'null']
          minimum: 0
          maximum: 100
          description: How often each player may buy in a hand. Defaults to 3.
        buy_seconds:
          type: integer
          minimum: 1
          maximum: 604800
          description: How long the others have to ask for a discard. Defaults to 5.

    DeclareCommand:
      type: object
      description: >-
        Send this in place of a discard, when all your other cards form groups. The server arranges them.
      additionalProperties: false
      required: [type, card]
      properties:
        type: {type: string, const: declare}
        card: {$ref: '#/components/schemas/TypedCard'}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    DeclaredEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: declared}
          data:
            type: object
            required: [seat, by, card, melds, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              card: {$ref: '#/components/schemas/Card'}
              melds: {$ref: '#/components/schemas/Melds'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    DeliveryError:
      type: object
      required: [at, message]
      properties:
        at: {$ref: '#/components/schemas/Moment'}
        message:
          type: string
          description: What went wrong. Of the receiver's reply, it quotes only the status code.

    DiscardCommand:
      type: object
      additionalProperties: false
      required: [type, card]
      properties:
        type: {type: string, const: discard}
        card: {$ref: '#/components/schemas/TypedCard'}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    DiscardDeclinedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: discard_declined}
          data:
            type: object
            description: >-
              The player in turn passes up the discard. They draw from the stock once the others have
              said whether they want to buy it.
            required: [seat, by, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    DiscardTakenEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: discard_taken}
          data:
            type: object
            required: [seat, by, cards, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              cards: {$ref: '#/components/schemas/Cards'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    DiscardedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: discarded}
          data:
            type: object
            required: [seat, by, card, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              card: {$ref: '#/components/schemas/Card'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    Dispute:
      type: object
      required: [id, at, game, seq, hash, hand, player, claim, evidence, status, progress, report, rulings]
      properties:
        id: {type: string}
        at: {$ref: '#/components/schemas/Moment'}
        game: {type: string}
        seq:
          type: integer
          description: With `hash`, it names the game's last event when the dispute was opened.
        hash: {$ref: '#/components/schemas/Hash'}
        hand: {type: integer}
        player:
          type: [string, 'null']
          description: The player who opened the dispute. Null if the operator did.
        claim: {type: string, description: A person's own text. Never render it as markup.}
        evidence:
          oneOf: [{$ref: '#/components/schemas/OwnEvidence'}, {type: 'null'}]
          description: >-
            The evidence sent with the claim. Only its sender and the operator can see it.
        status: {$ref: '#/components/schemas/JobStatus'}
        progress: {type: number, minimum: 0, maximum: 1}
        report: {oneOf: [{$ref: '#/components/schemas/Report'}, {type: 'null'}]}
        record:
          oneOf: [{$ref: '#/components/schemas/HandRecord'}, {type: 'null'}]
          description: >-
            The disputed hand. Null if the audit did not reach the end of that hand, or if the game's
            record gives you no seat.
        refusals: {type: array, items: {$ref: '#/components/schemas/Refusal'}}
        error: {type: string, description: 'The cause, if `status` is `failed`.'}
        rulings: {type: array, items: {$ref: '#/components/schemas/Ruling'}}

    DisputeList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Dispute'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    DisputeRequest:
      type: object
      additionalProperties: false
      required: [hand, claim]
      properties:
        hand: {type: integer, minimum: 1, maximum: 200}
        claim: {type: string, minLength: 1, description: 'At most 2,000 characters.'}
        receipts:
          type: array
          items: {$ref: '#/components/schemas/Receipt'}
          description: >-
            The receipts that you kept. With a genuine receipt you can dispute a game that the server
            has lost.
        evidence: {$ref: '#/components/schemas/EvidenceRequest'}
      examples: [{hand: 1, claim: The server would not take my discard.}]

    DrawStockCommand:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: draw_stock}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    DropCommand:
      type: object
      description: >-
        Send this in place of a draw. You leave this hand, and score a fixed number of points.
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: drop}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    DroppedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: dropped}
          data:
            type: object
            description: The seat leaves the hand and scores `points`. Its cards stay out of play.
            required: [seat, by, points, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              points: {type: integer}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    Effect:
      type: object
      description: What a ruling does to a game's result. The game's record never changes.
      required: [type]
      properties:
        type:
          $ref: '#/components/schemas/EffectType'
          description: >-
            `void`: the game counts for nobody. `forfeit`: it counts as if the side of `seat` had resigned
            at the end, and the best of the others wins. `stands`: it counts as played.
        seat: {type: integer, description: Only in `forfeit`.}

    EffectRequest:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {$ref: '#/components/schemas/EffectType'}
        seat:
          type: integer
          minimum: 0
          description: 'For `forfeit`: a seat of the side that forfeits.'

    EffectType: {type: string, enum: [void, forfeit, stands]}

    End: {type: string, enum: [low, high], description: Places a joker on a run.}

    Ending:
      type: string
      enum: [went_out, stock_empty, turn_limit, knock, declared, dropped, resigned, stopped]

    Endorsement:
      type: object
      description: The Ed25519 signature, by `old`, of `rummy-endorsement/1:<old>:<new>`.
      required: [old, new, signature]
      properties:
        old: {type: string, maxLength: 64, pattern: '^[0-9a-f]{64}$'}
        new: {type: string, maxLength: 64, pattern: '^[0-9a-f]{64}$'}
        signature: {type: string, maxLength: 128}

    EntropyRevealedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: entropy_revealed}
          data:
            type: object
            required: [seat, entropy]
            properties:
              seat: {type: integer}
              entropy: {$ref: '#/components/schemas/Hash'}
              signed: {$ref: '#/components/schemas/SignedMove'}

    EntryNumbers: {type: array, items: {type: integer}}

    EntryRequest:
      type: object
      additionalProperties: false
      properties:
        invite:
          type: [string, 'null']
          description: Needed for a private tournament, except by its director.
        partners:
          type: array
          items: {type: string, pattern: '^[0-9a-f]{16}$'}
          maxItems: 16
          description: >-
            Where the game has partners: the others of your side. The entry stands once each of you has
            named all the others.

    Envelope:
      type: object
      description: >-
        `hash` is the SHA-256 of the RFC 8785 form of `game`, `seq`, `last`, `at`, `type`, `data` and
        `prev`. That part is the same for every viewer.
      required: [game, seq, last, at, prev, hash]
      properties:
        game: {type: string}
        seq: {type: integer, description: From 1 with no gaps.}
        last:
          type: integer
          description: The `seq` of the last event that the same request caused.
        at: {$ref: '#/components/schemas/Moment'}
        prev: {$ref: '#/components/schemas/Hash'}
        hash: {$ref: '#/components/schemas/Hash'}
        text:
          type: string
          description: >-
            The event in plain words, with only what you may know. It is not hashed, and exports leave
            it out.

    Event:
      oneOf:
      - {$ref: '#/components/schemas/GameCreatedEvent'}
      - {$ref: '#/components/schemas/SeatTakenEvent'}
      - {$ref: '#/components/schemas/EntropyRevealedEvent'}
      - {$ref: '#/components/schemas/SeatLeftEvent'}
      - {$ref: '#/components/schemas/SeatFreedEvent'}
      - {$ref: '#/components/schemas/GameCancelledEvent'}
      - {$ref: '#/components/schemas/HandDealtEvent'}
      - {$ref: '#/components/schemas/StockDrawnEvent'}
      - {$ref: '#/components/schemas/CardTurnedEvent'}
      - {$ref: '#/components/schemas/ArrangedEvent'}
      - {$ref: '#/components/schemas/ForcedEvent'}
      - {$ref: '#/components/schemas/DiscardTakenEvent'}
      - {$ref: '#/components/schemas/MeldedEvent'}
      - {$ref: '#/components/schemas/LaidOffEvent'}
      - {$ref: '#/components/schemas/DiscardedEvent'}
      - {$ref: '#/components/schemas/KnockedEvent'}
      - {$ref: '#/components/schemas/BigGinShownEvent'}
      - {$ref: '#/components/schemas/DeclaredEvent'}
      - {$ref: '#/components/schemas/DroppedEvent'}
      - {$ref: '#/components/schemas/PassedEvent'}
      - {$ref: '#/components/schemas/DiscardDeclinedEvent'}
      - {$ref: '#/components/schemas/BuyAskedEvent'}
      - {$ref: '#/components/schemas/PartnerAskedEvent'}
      - {$ref: '#/components/schemas/PartnerAnsweredEvent'}
      - {$ref: '#/components/schemas/WentDownEvent'}
      - {$ref: '#/components/schemas/JokerSwappedEvent'}
      - {$ref: '#/components/schemas/JokerFreedEvent'}
      - {$ref: '#/components/schemas/RedThreeLaidEvent'}
      - {$ref: '#/components/schemas/FootTakenEvent'}
      - {$ref: '#/components/schemas/ResignedEvent'}
      - {$ref: '#/components/schemas/WentAwayEvent'}
      - {$ref: '#/components/schemas/ReturnedEvent'}
      - {$ref: '#/components/schemas/ClockRestartedEvent'}
      - {$ref: '#/components/schemas/GameStoppedEvent'}
      - {$ref: '#/components/schemas/StockReshuffledEvent'}
      - {$ref: '#/components/schemas/HandEndedEvent'}
      - {$ref: '#/components/schemas/GameEndedEvent'}
      discriminator:
        propertyName: type
        mapping:
          game_created: '#/components/schemas/GameCreatedEvent'
          seat_taken: '#/components/schemas/SeatTakenEvent'
          entropy_revealed: '#/components/schemas/EntropyRevealedEvent'
          seat_left: '#/components/schemas/SeatLeftEvent'
          seat_freed: '#/components/schemas/SeatFreedEvent'
          game_cancelled: '#/components/schemas/GameCancelledEvent'
          hand_dealt: '#/components/schemas/HandDealtEvent'
          stock_drawn: '#/components/schemas/StockDrawnEvent'
          card_turned: '#/components/schemas/CardTurnedEvent'
          arranged: '#/components/schemas/ArrangedEvent'
          forced: '#/components/schemas/ForcedEvent'
          discard_taken: '#/components/schemas/DiscardTakenEvent'
          melded: '#/components/schemas/MeldedEvent'
          laid_off: '#/components/schemas/LaidOffEvent'
          discarded: '#/components/schemas/DiscardedEvent'
          knocked: '#/components/schemas/KnockedEvent'
          big_gin_shown: '#/components/schemas/BigGinShownEvent'
          declared: '#/components/schemas/DeclaredEvent'
          dropped: '#/components/schemas/DroppedEvent'
          passed: '#/components/schemas/PassedEvent'
          discard_declined: '#/components/schemas/DiscardDeclinedEvent'
          buy_asked: '#/components/schemas/BuyAskedEvent'
          partner_asked: '#/components/schemas/PartnerAskedEvent'
          partner_answered: '#/components/schemas/PartnerAnsweredEvent'
          went_down: '#/components/schemas/WentDownEvent'
          joker_swapped: '#/components/schemas/JokerSwappedEvent'
          joker_freed: '#/components/schemas/JokerFreedEvent'
          red_three_laid: '#/components/schemas/RedThreeLaidEvent'
          foot_taken: '#/components/schemas/FootTakenEvent'
          resigned: '#/components/schemas/ResignedEvent'
          went_away: '#/components/schemas/WentAwayEvent'
          returned: '#/components/schemas/ReturnedEvent'
          clock_restarted: '#/components/schemas/ClockRestartedEvent'
          game_stopped: '#/components/schemas/GameStoppedEvent'
          stock_reshuffled: '#/components/schemas/StockReshuffledEvent'
          hand_ended: '#/components/schemas/HandEndedEvent'
          game_ended: '#/components/schemas/GameEndedEvent'

    EventList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Event'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    EvidenceRequest:
      type: object
      additionalProperties: false
      properties:
        findings:
          type: array
          items: {type: string, minLength: 1}
          maxItems: 20
          description: >-
            What your own check found, in at most 500 characters each. If there is a finding, you can
            dispute a hand that has not been dealt or has not ended.
        kept:
          type: object
          description: >-
            Anything that supports the findings: what you asked for, signed and were shown.

    ExpectedSeq:
      type: integer
      description: The command is refused as `stale_view` unless the game is at this `seq`.
      minimum: 0

    Export:
      type: object
      required: [format, events, receipt]
      properties:
        format: {type: string, enum: [rummy-game/1, rummy-game/2]}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
        receipt: {$ref: '#/components/schemas/Receipt'}
        log:
          $ref: '#/components/schemas/LogProof'
          description: >-
            Once the game has ended, unless the log cannot be used just now. The reply then has `Retry-After`.
        rulings:
          type: array
          items: {$ref: '#/components/schemas/ExportedRuling'}
          description: The operator's rulings, if there are any. The last one counts.

    ExportedRuling:
      type: object
      required: [at, effect]
      properties:
        at: {$ref: '#/components/schemas/Moment'}
        effect: {$ref: '#/components/schemas/Effect'}

    Feed:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Notice'}}
        next:
          type: string
          description: The cursor to send as `after` in the next request. It is never null.

    FeedingLine:
      type: object
      required: [giver, taker, order, hands, discards, fitted, taken, rates, unusual, links]
      properties:
        giver: {type: string}
        taker: {type: string}
        order:
          $ref: '#/components/schemas/PlayingOrder'
          description: Whether the taker played just after the giver.
        hands: {type: integer}
        discards: {type: integer}
        fitted:
          type: integer
          description: >-
            The discards that were wild, or that made three of a kind or three in a row with the taker's
            cards.
        taken: {type: integer}
        rates:
          oneOf: [{$ref: '#/components/schemas/FeedingRates'}, {type: 'null'}]
          description: Null if there are too few hands.
        unusual:
          type: boolean
          description: >-
            Whether the excess is more than chance explains. The test allows for the number of lines in
            this report.
        links:
          type: array
          items: {type: string}
          description: The paths of the hands with the most feeding, at most one from a game.

    FeedingRates:
      type: object
      description: >-
        Each rate says how many more discards in 100 fitted the taker's cards than if the giver had picked
        them at random.
      required: [hands, between_them, giver_to_others, others_to_taker, among_others, excess, low, high]
      properties:
        hands:
          type: integer
          description: The number of hands for which there was other play to compare with.
        between_them: {type: number}
        giver_to_others: {type: number}
        others_to_taker: {type: number}
        among_others: {type: number}
        excess:
          type: number
          description: >-
            `between_them` minus the highest of three baselines: `giver_to_others`, `others_to_taker`,
            and the sum of those two minus `among_others`.
        low: {type: number}
        high:
          type: number
          description: '`low` to `high` is a cautious 95% interval for `excess`.'

    FinalSheet:
      type: object
      required: [ending, winners, rows]
      properties:
        ending:
          type: string
          description: Why the game ended, who won it, and why any better score did not.
        winners: {$ref: '#/components/schemas/SeatNumbers'}
        rows:
          type: array
          items: {$ref: '#/components/schemas/SheetRow'}
          description: Their `lines` are the bonuses for the game.

    Finding:
      type: object
      description: '`seq` is the event''s place in the file, whatever number the event claims.'
      required: [seq, code, detail]
      properties:
        seq: {type: integer}
        code:
          type: string
          enum: [broken_chain, bad_receipt, contradicted_receipt, broken_commitment, wrong_deal, illegal_move,
            wrong_score, early_clock, bad_signature, bot_deviated, missing_game, bad_log]
        detail: {type: string}

    FiveHundredOptions:
      type: object
      additionalProperties: false
      properties:
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends when a score reaches this. Defaults to 500.
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to null.
        jokers:
          type: integer
          minimum: 0
          maximum: 4
          description: >-
            Jokers to add, two for each pack at most. They are wild, and worth 15. Defaults to 0.
        round_the_corner:
          type: boolean
          description: A run may go on past the ace, as in Q-K-A-2. Defaults to false.

    FootTakenEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: foot_taken}
          data:
            type: object
            description: The seat has played its last card, and its foot becomes its hand.
            required: [seat]
            properties: {seat: {type: integer}}
          private:
            type: object
            description: Your own hand, if you have a seat.
            required: [cards]
            properties: {cards: {$ref: '#/components/schemas/Cards'}}

    ForceCommand:
      type: object
      description: Makes the other seat use a card that extends one of its melds.
      additionalProperties: false
      required: [type, card]
      properties:
        type: {type: string, const: force}
        card:
          $ref: '#/components/schemas/TypedCard'
          description: The card on offer, or in place of a discard one from your hand.
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    ForcedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: forced}
          data:
            type: object
            description: The other seat must use `card`, which lies on top of the discard pile.
            required: [seat, by, card, from_hand, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              card: {$ref: '#/components/schemas/Card'}
              from_hand:
                type: boolean
                description: >-
                  Whether the card is thrown in place of a discard. Otherwise it was on offer already.
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    Frame:
      type: object
      description: >-
        An event, and the table after it with every card face up. A client can draw it without knowing
        the rules.
      required: [seq, at, type, seat, by, text, public_text, view]
      properties:
        seq: {type: integer}
        at: {$ref: '#/components/schemas/Moment'}
        type: {type: string}
        seat: {type: [integer, 'null']}
        by: {oneOf: [{$ref: '#/components/schemas/By'}, {type: 'null'}]}
        text: {type: string}
        public_text:
          type: string
          description: The `text`, with only what the other seats could see.
        view: {$ref: '#/components/schemas/View'}

    FrameList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Frame'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    GameCancelledEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: game_cancelled}
          data:
            type: object
            required: [by]
            properties:
              by: {type: string, enum: [host, clock, player, operator]}
              withheld:
                $ref: '#/components/schemas/SeatNumbers'
                description: If the table was full, the seats that left it or did not reveal in time.

    GameCreatedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: game_created}
          data:
            type: object
            required: [format, ruleset, revision, seats, options, commitment, host, visibility, turn_seconds,
              practice]
            properties:
              format: {type: integer}
              ruleset: {$ref: '#/components/schemas/RulesetId'}
              revision: {type: integer}
              seats: {type: integer}
              options: {$ref: '#/components/schemas/Options'}
              commitment: {$ref: '#/components/schemas/Hash'}
              host: {type: string}
              visibility: {$ref: '#/components/schemas/Visibility'}
              turn_seconds: {type: [integer, 'null']}
              practice: {oneOf: [{$ref: '#/components/schemas/Practice'}, {type: 'null'}]}
              hints: {type: boolean, description: Left out when false.}
              rated: {type: boolean, description: Left out when false.}
              players:
                type: array
                items: {type: [string, 'null']}
                description: >-
                  The player for whom each seat is reserved, from seat 0. Left out if no seat is reserved.
              played_as:
                $ref: '#/components/schemas/PlayedAs'
                description: >-
                  Only in a practice game made from a hand whose rules differ from those of a first hand.
              extended:
                type: boolean
                description: >-
                  Whether the revision only adds house rules or seats to an earlier one. Left out when
                  false. A client that is older than this field stops here, and so cannot misjudge the
                  game.

    GameEndedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: game_ended}
          data:
            type: object
            required: [scores, winners]
            properties:
              scores:
                $ref: '#/components/schemas/BySeat'
                description: The totals after the last hand, plus any bonuses for the game.
              winners: {$ref: '#/components/schemas/SeatNumbers'}

    GameList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/GameListing'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    GameListing:
      type: object
      required: [id, seq, created_at, status, ruleset, options, visibility, practice, turn_seconds, host,
        rated, name, series, tournament, seats, to_act, to_reveal, deadline, free_seats, invited, abandoned,
        scores, winners, ruled, ruled_winners]
      properties:
        id: {type: string}
        seq: {type: integer}
        created_at: {$ref: '#/components/schemas/Moment'}
        status: {$ref: '#/components/schemas/Status'}
        ruleset: {$ref: '#/components/schemas/RulesetId'}
        options: {$ref: '#/components/schemas/Options'}
        visibility: {$ref: '#/components/schemas/Visibility'}
        practice: {type: boolean}
        turn_seconds: {type: [integer, 'null']}
        host: {type: string}
        rated: {type: boolean}
        name: {type: [string, 'null']}
        series: {type: [string, 'null']}
        tournament: {type: [string, 'null']}
        seats: {type: array, items: {$ref: '#/components/schemas/GameListingSeatsItem'}}
        to_act: {$ref: '#/components/schemas/SeatNumbers'}
        to_reveal: {$ref: '#/components/schemas/SeatNumbers'}
        deadline: {oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]}
        free_seats: {type: integer, description: Reserved seats do not count as free.}
        invited:
          type: array
          items: {type: string}
          description: The players for whom a seat is reserved, and who have not taken it.
        abandoned:
          type: boolean
          description: >-
            Whether a waiting table is not worth joining. It is a quick match at which nobody is present,
            or a table for named people, such as a rematch, that one of them has declined.
        scores:
          $ref: '#/components/schemas/BySeat'
          description: The totals of finished hands.
        winners: {$ref: '#/components/schemas/SeatNumbers'}
        ruled:
          oneOf: [{$ref: '#/components/schemas/Effect'}, {type: 'null'}]
          description: The effect of the operator's latest ruling.
        ruled_winners:
          oneOf: [{$ref: '#/components/schemas/SeatNumbers'}, {type: 'null'}]
          description: Who wins under `ruled`.

    GameListingSeatsItem:
      type: object
      required: [seat, player, name, bot, resigned, eliminated, resigned_away]
      properties:
        seat: {type: integer}
        player: {type: [string, 'null']}
        name: {type: [string, 'null']}
        bot: {oneOf: [{$ref: '#/components/schemas/BotLevel'}, {type: 'null'}]}
        resigned: {type: boolean}
        eliminated: {type: boolean}
        resigned_away:
          type: boolean
          description: >-
            Whether the seat was away when it resigned, as it is when the clock resigns it.

    GameRequest:
      type: object
      additionalProperties: false
      required: [ruleset]
      properties:
        name: {type: [string, 'null'], minLength: 1}
        series: {type: [string, 'null'], minLength: 1, description: Groups a host's games.}
        ruleset: {$ref: '#/components/schemas/RulesetId'}
        seats:
          type: integer
          minimum: 1
          description: Defaults to 4, or the nearest that the ruleset allows.
        options: {$ref: '#/components/schemas/AskedOptions'}
        bots:
          type: array
          items: {$ref: '#/components/schemas/BotLevel'}
          description: These take the last seats, in order.
        visibility: {$ref: '#/components/schemas/Visibility'}
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 604800
          description: >-
            The time for a turn. When it runs out, a bot finishes that turn. Null means no clock. The
            default is 120 if `bots` leaves two or more seats open, and otherwise null.
        practice: {oneOf: [{$ref: '#/components/schemas/Practice'}, {type: 'null'}]}
        hints: {type: boolean, description: Allows hints although several people play.}
        rated:
          type: boolean
          description: >-
            A rated game has no hints and no practice deck, and only the operator can stop it. It must
            have seats for people on two sides.
        players:
          type: array
          items: {type: [string, 'null']}
          description: >-
            Reserves seats, from seat 0. Give a player's id for each seat, or null to leave it open. Those
            players get an `invited` notice, and need no `invite`.
      examples: [{ruleset: straight, bots: [medium, medium, medium]}]
      if:
        properties: {ruleset: {const: straight}}
      then:
        properties: {options: {$ref: '#/components/schemas/StraightOptions'}}
      else:
        if:
          properties: {ruleset: {const: basic}}
        then:
          properties: {options: {$ref: '#/components/schemas/BasicOptions'}}
        else:
          if:
            properties: {ruleset: {const: knock}}
          then:
            properties: {options: {$ref: '#/components/schemas/KnockOptions'}}
          else:
            if:
              properties: {ruleset: {const: five_hundred}}
            then:
              properties: {options: {$ref: '#/components/schemas/FiveHundredOptions'}}
            else:
              if:
                properties: {ruleset: {const: contract}}
              then:
                properties: {options: {$ref: '#/components/schemas/ContractOptions'}}
              else:
                if:
                  properties: {ruleset: {const: gin}}
                then:
                  properties: {options: {$ref: '#/components/schemas/GinOptions'}}
                else:
                  if:
                    properties: {ruleset: {const: indian}}
                  then:
                    properties: {options: {$ref: '#/components/schemas/IndianOptions'}}
                  else:
                    if:
                      properties: {ruleset: {const: kalooki}}
                    then:
                      properties: {options: {$ref: '#/components/schemas/KalookiOptions'}}
                    else:
                      if:
                        properties: {ruleset: {const: canasta}}
                      then:
                        properties: {options: {$ref: '#/components/schemas/CanastaOptions'}}
                      else:
                        if:
                          properties: {ruleset: {const: hand_and_foot}}
                        then:
                          properties: {options: {$ref: '#/components/schemas/HandAndFootOptions'}}
                        else:
                          if:
                            properties: {ruleset: {const: conquian}}
                          then:
                            properties: {options: {$ref: '#/components/schemas/ConquianOptions'}}

    GameRuling:
      type: object
      required: [at, by, effect, note, dispute]
      properties:
        at: {$ref: '#/components/schemas/Moment'}
        by:
          type: string
          enum: [director, operator]
          description: >-
            A director's ruling counts only in the game's tournament, and is not the view's `ruled`.
        effect: {$ref: '#/components/schemas/Effect'}
        note:
          type: [string, 'null']
          description: >-
            Their own text. It is null except for the game's players, its host or director, and the operator.
        dispute:
          type: [string, 'null']
          description: >-
            The dispute that led to the operator's ruling, if any. It is shown only with `note`.
        winners:
          $ref: '#/components/schemas/SeatNumbers'
          description: Who wins under `effect`. Only in the list of a finished game's rulings.

    GameRulingList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/GameRuling'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    GameRulingRequest:
      type: object
      additionalProperties: false
      required: [effect, note]
      properties:
        effect: {$ref: '#/components/schemas/EffectRequest'}
        note:
          type: string
          minLength: 1
          description: At most 2,000 characters. It cannot be erased, so leave out names.
      examples: [{effect: {type: forfeit, seat: 1}, note: Seat 1 had help.}]

    GameStoppedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: game_stopped}
          data:
            type: object
            description: The hand ends with no score, and the game with no winners.
            required: [by]
            properties: {by: {$ref: '#/components/schemas/Stopper'}}

    GinOptions:
      type: object
      additionalProperties: false
      properties:
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends when a score reaches this. Defaults to 100.
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to null.
        knock_limit:
          type: integer
          minimum: 0
          maximum: 100
          description: The most deadwood with which one may knock. Defaults to 10.
        oklahoma:
          type: boolean
          description: >-
            The upcard's value is the limit for knocking, and an ace allows only gin. A spade counts double.
            Defaults to false.
        gin_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: For a knock with no deadwood. Defaults to 25.
        undercut_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: For a defender who is as low as the knocker. Defaults to 25.
        box_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: Added at the end, for each hand won. Defaults to 0.
        game_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: Added for the winner, and doubled if the loser won no hand. Defaults to 0.
        big_gin_bonus:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000
          description: >-
            For a knock with all eleven cards in melds, in place of the bonus for gin. Defaults to null.

    GoDownCommand:
      type: object
      additionalProperties: false
      required: [type, melds]
      properties:
        type: {type: string, const: go_down}
        melds: {type: array, items: {$ref: '#/components/schemas/TypedCards'}}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    GoDownPlay:
      type: object
      additionalProperties: false
      required: [type, melds]
      properties:
        type: {type: string, const: go_down}
        melds: {type: array, items: {$ref: '#/components/schemas/TypedCards'}}

    HandAndFootOptions:
      type: object
      additionalProperties: false
      properties:
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to 4.
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends when a score reaches this. Defaults to null.
        clean_books:
          type: integer
          minimum: 0
          maximum: 5
          description: Books with no wild card that going out needs. Defaults to 2.
        dirty_books:
          type: integer
          minimum: 0
          maximum: 5
          description: Books with a wild card that going out needs. Defaults to 2.
        three_wilds:
          type: boolean
          description: A meld's natural cards need only outnumber its wild ones. Defaults to false.
        ask_partner:
          type: boolean
          description: >-
            A player must ask their partner before going out. Only with partners. Defaults to false.

    HandDealtEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: hand_dealt}
          data:
            type: object
            required: [hand, dealer, upcard, card_counts, stock_count, next]
            properties:
              hand: {type: integer}
              dealer: {type: integer}
              upcard:
                oneOf: [{$ref: '#/components/schemas/Card'}, {type: 'null'}]
                description: Null in rulesets that turn up no card.
              card_counts:
                $ref: '#/components/schemas/BySeat'
                description: 0 for a seat that is eliminated.
              stock_count: {type: integer}
              next: {$ref: '#/components/schemas/Next'}
              cut:
                $ref: '#/components/schemas/Card'
                description: >-
                  In rulesets that have one: the card after the upcard, which is shown and set aside.
              covered:
                $ref: '#/components/schemas/Cards'
                description: >-
                  Cards that were turned but could not be the upcard. They lie under it, and are listed
                  in the order in which they were turned.
              foot_count:
                type: integer
                description: >-
                  In rulesets that have a foot: the cards dealt face down to each seat, after the hands.
              sides:
                type: array
                items: {$ref: '#/components/schemas/SeatNumbers'}
                description: Only where seats play as partners.
              ranks:
                type: string
                description: >-
                  The ranks of each suit, in pack order. Left out when the pack has the usual thirteen.
          private:
            type: object
            description: Your own hand, if you have a seat.
            required: [cards]
            properties: {cards: {$ref: '#/components/schemas/Cards'}}

    HandEndedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: hand_ended}
          data:
            type: object
            required: [hand, reason, cards_left, points, scores, seed, next]
            properties:
              hand: {type: integer}
              reason: {$ref: '#/components/schemas/Ending'}
              cards_left: {type: array, items: {$ref: '#/components/schemas/Cards'}}
              points: {$ref: '#/components/schemas/BySeat'}
              scores: {$ref: '#/components/schemas/BySeat'}
              seed: {$ref: '#/components/schemas/Hash'}
              next: {$ref: '#/components/schemas/Next'}
              showdown:
                type: array
                items: {$ref: '#/components/schemas/Shown'}
                description: >-
                  Each seat's cards. Only in rulesets where melds are held in the hand and decide the
                  score.
              eliminated:
                $ref: '#/components/schemas/SeatNumbers'
                description: The seats that this hand puts out of the game.
              feet_left:
                type: array
                items: {$ref: '#/components/schemas/Cards'}
                description: >-
                  Each seat's foot, in rulesets that have one. A foot that was picked up is empty.
              bonuses:
                type: array
                items: {$ref: '#/components/schemas/Bonus'}
                description: Only in rulesets with books or canastas.
              rejoined:
                $ref: '#/components/schemas/SeatNumbers'
                description: >-
                  The seats that this hand would have eliminated, and that stay in. `scores` gives each
                  of them the highest total of those who were left.

    HandList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/HandRecord'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    HandRecord:
      type: object
      required: [hand, deal, moves, reason, score_sheet, points, scores, rejoined]
      properties:
        hand: {type: integer}
        deal: {$ref: '#/components/schemas/HandRecordDeal'}
        moves: {type: array, items: {$ref: '#/components/schemas/ToldEvent'}}
        reason: {$ref: '#/components/schemas/Ending'}
        score_sheet:
          type: array
          items: {$ref: '#/components/schemas/ScoreLine'}
          description: Each seat's lines add up to its `points`.
        points: {$ref: '#/components/schemas/BySeat'}
        scores: {$ref: '#/components/schemas/BySeat'}
        rejoined:
          $ref: '#/components/schemas/SeatNumbers'
          description: >-
            The seats whose score was lowered to the highest of those left, so that they stay in.
        sheet:
          $ref: '#/components/schemas/ScoreSheet'
          description: >-
            The same points, laid out for people. A dispute from an earlier release has none.

    HandRecordDeal:
      type: object
      required: [seq, dealer, hands, upcard, stock, seed, cut, covered, feet]
      properties:
        seq: {type: integer}
        dealer: {type: integer}
        hands: {type: array, items: {$ref: '#/components/schemas/Cards'}}
        upcard: {oneOf: [{$ref: '#/components/schemas/Card'}, {type: 'null'}]}
        stock: {$ref: '#/components/schemas/Cards'}
        seed: {$ref: '#/components/schemas/Hash'}
        cut: {oneOf: [{$ref: '#/components/schemas/Card'}, {type: 'null'}]}
        covered: {$ref: '#/components/schemas/Cards'}
        feet: {type: array, items: {$ref: '#/components/schemas/Cards'}}

    Hash: {type: string, pattern: '^[0-9a-f]{64}$'}

    Health:
      type: object
      required: [status]
      properties: {status: {type: string, const: ok}}

    Hint:
      type: object
      required: [command, reason, text]
      properties:
        command: {$ref: '#/components/schemas/Command'}
        reason: {type: string}
        text:
          type: string
          description: The move and the reason together, to show to a player.
      examples:
      - command: {type: discard, card: KC}
        reason: KC fits nothing and would cost 10.
        text: Discard KC. It fits nothing and would cost 10.

    IndianOptions:
      type: object
      additionalProperties: false
      properties:
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: A player whose total reaches this is out of the game. Defaults to 101.
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to null.
        first_drop:
          type: integer
          minimum: 0
          maximum: 1000
          description: For leaving a hand before one's first draw. Defaults to 20.
        middle_drop:
          type: integer
          minimum: 0
          maximum: 1000
          description: For leaving it later. Defaults to 40.
        rejoins:
          type: integer
          minimum: 0
          maximum: 10
          description: >-
            How often a player who would be out stays in, at the highest total of those left. Defaults
            to 0.

    JobStatus: {type: string, enum: [queued, running, done, failed]}

    JokerFreedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: joker_freed}
          data:
            type: object
            description: '`cards` were given for the joker. The meld or lay-off that uses it follows.'
            required: [seat, by, meld, cards, result]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              meld: {type: integer}
              cards: {$ref: '#/components/schemas/Cards'}
              result: {$ref: '#/components/schemas/Cards'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    JokerSwappedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: joker_swapped}
          data:
            type: object
            required: [seat, by, meld, card, result]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              meld: {type: integer}
              card: {$ref: '#/components/schemas/Card'}
              result: {$ref: '#/components/schemas/Cards'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    KalookiOptions:
      type: object
      additionalProperties: false
      properties:
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: A player whose total reaches this is out of the game. Defaults to 151.
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to null.
        first_meld:
          type: integer
          minimum: 0
          maximum: 100
          description: The least that one's first melds must be worth together. Defaults to 40.
        rejoins:
          type: integer
          minimum: 0
          maximum: 10
          description: >-
            How often a player who would be out stays in, at the highest total of those left. Defaults
            to 0.

    Key:
      type: object
      required: [key, current]
      properties:
        key: {$ref: '#/components/schemas/Hash'}
        current: {type: boolean}
        lost_history_at:
          $ref: '#/components/schemas/Moment'
          description: >-
            Only if the server retired this key because the store may have lost events that it signed.
        endorsed_by:
          $ref: '#/components/schemas/Hash'
          description: The earlier key that made `endorsement`.
        endorsement:
          type: string
          pattern: ^[0-9a-f]{128}$
          description: >-
            The Ed25519 signature, by `endorsed_by`, of `rummy-endorsement/1:<endorsed_by>:<key>`. If
            you trust that key, and it is not withdrawn, you can trust this one. Keep it with your receipts.

    KeyList:
      type: object
      required: [items, next, withdrawn]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Key'}}
        next: {$ref: '#/components/schemas/NextCursor'}
        withdrawn:
          type: array
          items: {$ref: '#/components/schemas/Hash'}
          description: The keys that were stolen. Trust nothing that they have signed or endorsed.

    KnockCommand:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: knock}
        card:
          $ref: '#/components/schemas/TypedCard'
          description: Required, except for Big Gin.
        melds: {type: array, items: {$ref: '#/components/schemas/TypedCards'}}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    KnockOptions:
      type: object
      additionalProperties: false
      properties:
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to 5.
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends when a score reaches this. Defaults to null.
        first_round:
          type: boolean
          description: Nobody may knock in their first turn of a hand. Defaults to false.

    KnockedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: knocked}
          data:
            type: object
            required: [seat, by, card, melds, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              card: {$ref: '#/components/schemas/Card'}
              melds: {$ref: '#/components/schemas/Melds'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    LaidOffEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: laid_off}
          data:
            type: object
            required: [seat, by, meld, cards, kind, result, points]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              meld: {type: integer}
              cards: {$ref: '#/components/schemas/Cards'}
              kind: {$ref: '#/components/schemas/MeldKind'}
              result: {$ref: '#/components/schemas/Cards'}
              points: {type: integer}
              stands_for:
                type: array
                items: {type: string}
                description: >-
                  What each card of `result` plays as. Present only if the meld has a wild card that is
                  not a joker, or if a joker's place in a run cannot be counted along the usual thirteen
                  ranks.
              end:
                $ref: '#/components/schemas/End'
                description: Present only if a joker could have gone on either end.
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    LayOffCommand:
      type: object
      additionalProperties: false
      required: [type, meld, cards]
      properties:
        type: {type: string, const: lay_off}
        meld: {type: integer, description: The meld's `id`., minimum: 1}
        cards: {$ref: '#/components/schemas/TypedCards'}
        end: {$ref: '#/components/schemas/End'}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    LayOffPlay:
      type: object
      additionalProperties: false
      required: [type, meld, cards]
      properties:
        type: {type: string, const: lay_off}
        meld: {type: integer, description: The meld's `id`., minimum: 1}
        cards: {$ref: '#/components/schemas/TypedCards'}
        end: {$ref: '#/components/schemas/End'}

    Leader:
      type: object
      required: [player, name, rating]
      properties:
        player: {type: string}
        name: {type: [string, 'null']}
        rating: {$ref: '#/components/schemas/Rating'}

    LeaderList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Leader'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    LogProof:
      type: object
      description: Shows that a game has an entry in the public log.
      required: [index, proof, checkpoint]
      properties:
        index: {type: integer, description: 'The entry''s place in the log, from 0.'}
        proof:
          type: array
          items: {type: string}
          description: The inclusion proof of RFC 6962, in base64, from the leaf upwards.
        checkpoint: {type: string, description: The signed note whose root the proof leads to.}

    LuckLine:
      type: object
      required: [measure, text, seen, expected, low, high, unusual]
      properties:
        measure: {$ref: '#/components/schemas/LuckMeasure'}
        text: {type: string}
        seen: {type: integer}
        expected:
          type: number
          description: What a fair shuffle gives on average, in the very same hands.
        low: {type: number}
        high:
          type: number
          description: A fair shuffle gives from `low` to `high` about 95 times in 100.
        unusual:
          type: boolean
          description: >-
            Whether the result is further from `expected` than chance explains. The test allows for the
            report having several measures.

    LuckMeasure: {type: string, enum: [pairs, near_runs, threes, wilds, fitting_draws]}

    LuckReport:
      type: object
      required: [games, hands, draws, measures, verdict, conclusion, caveat]
      properties:
        games: {type: integer}
        hands: {type: integer}
        draws: {type: integer, description: The number of cards drawn from the stock.}
        measures: {type: array, items: {$ref: '#/components/schemas/LuckLine'}}
        verdict: {$ref: '#/components/schemas/LuckVerdict'}
        conclusion: {type: string}
        caveat: {type: string}

    LuckVerdict: {type: string, enum: [too_few_hands, ordinary, unlucky, lucky, mixed]}

    Mark:
      type: object
      description: A decision, judged only on what the seat knew when it made it.
      required: [seq, hand, text, played, better, cost, reason, points, public_reason]
      properties:
        seq: {type: integer}
        hand: {type: integer}
        text: {type: string}
        played: {$ref: '#/components/schemas/Command'}
        better: {$ref: '#/components/schemas/Command'}
        cost:
          type: number
          description: >-
            The hard bot's rough estimate of what the decision cost. It is used to rank the marks.
        reason:
          type: string
          description: What was played, what was better and why, in a player's words.
        points:
          type: [integer, 'null']
          description: >-
            About how many points the decision cost on average, relative to the other seats. Null if that
            is unknown.
        public_reason:
          type: string
          description: The `reason` for any other reader. It names the seat, and never says "you".

    MatchRequest:
      type: object
      additionalProperties: false
      required: [ruleset]
      properties:
        ruleset: {$ref: '#/components/schemas/RulesetId'}
        seats:
          type: integer
          minimum: 1
          description: If left out, a table of any size will do.

    Me:
      type: object
      required: [id, name, has_recovery]
      properties:
        id: {type: string}
        name: {type: [string, 'null'], description: Null once erased.}
        has_recovery: {type: boolean, description: Whether a recovery code can bring you back.}
        suspended:
          type: boolean
          description: Present only if the player is suspended. They can then only read and erase.

    MeldCommand:
      type: object
      additionalProperties: false
      required: [type, cards]
      properties:
        type: {type: string, const: meld}
        cards: {$ref: '#/components/schemas/TypedCards'}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    MeldKind: {type: string, enum: [set, run]}

    MeldPlay:
      type: object
      additionalProperties: false
      required: [type, cards]
      properties:
        type: {type: string, const: meld}
        cards: {$ref: '#/components/schemas/TypedCards'}

    MeldedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: melded}
          data:
            type: object
            required: [seat, by, meld, cards, kind, result, points]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              meld: {type: integer}
              cards: {$ref: '#/components/schemas/Cards'}
              kind: {$ref: '#/components/schemas/MeldKind'}
              result: {$ref: '#/components/schemas/Cards'}
              points: {type: integer}
              stands_for:
                type: array
                items: {type: string}
                description: >-
                  What each card of `result` plays as. Present only if the meld has a wild card that is
                  not a joker, or if a joker's place in a run cannot be counted along the usual thirteen
                  ranks.
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    Melds: {type: array, items: {$ref: '#/components/schemas/Cards'}}

    Moment:
      type: string
      description: UTC, to the millisecond. Hashed as written.
      pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$
      examples: ['2026-03-01T10:15:00.123Z']

    NewShare:
      type: object
      required: [id, share]
      properties:
        id: {type: string}
        share:
          type: string
          description: The secret to pass as `?share=`. It is shown only in this reply.

    NewToken:
      type: object
      required: [id, token]
      properties:
        id: {type: string, description: 'The token''s id, which is used to revoke it.'}
        token: {type: string, description: The token. It is shown only in this reply.}

    Next:
      type: object
      description: >-
        What the table waits for after this event. The seats that must act are not always the seat whose
        turn it is.
      required: [turn, phase, to_act]
      properties:
        turn: {type: [integer, 'null']}
        phase: {oneOf: [{$ref: '#/components/schemas/Phase'}, {type: 'null'}]}
        to_act: {$ref: '#/components/schemas/SeatNumbers'}

    NextCursor:
      type: [string, 'null']
      description: Send it as `cursor` for the next page. Null on the last.

    Notice:
      type: object
      description: >-
        A notice may come twice, and one that is out of date may be dropped. A notice that still applies
        is never lost.
      required: [type, player, game, seq, deadline]
      properties:
        type:
          type: string
          enum: [invited, reveal_due, your_turn, away, game_ended, dispute_ruled, game_ruled, tournament_ended,
            round_ended, dispute_opened]
          description: >-
            `your_turn` comes once for a whole turn or offer, so play until `legal` is empty. `game_ended`
            is also sent for a cancelled table, and to a host who has no seat. After `game_ruled`, read
            the game's rulings. Only a tournament's director gets `round_ended` and `dispute_opened`.
        player:
          type: string
          description: >-
            Whom the notice is for. For a host or a director, this may be an app's own id.
        game:
          type: string
          description: >-
            In `tournament_ended` and `round_ended`, this and `seq` are the tournament's.
        seq:
          type: integer
          description: The game's last event when the notice was made.
        deadline: {oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]}
        tournament:
          type: string
          description: Only in a notice about a tournament or one of its games.
        dispute: {type: string, description: Only in `dispute_opened` and `dispute_ruled`.}
        round: {type: integer, description: Only in `round_ended`.}
        external_id:
          type: [string, 'null']
          description: >-
            Only in an app's notices: its own id for the user. Null if the notice is for the app itself,
            or the player has been erased.

    Options:
      type: object
      additionalProperties: {type: [integer, boolean, 'null']}
      description: '`GET /v1/rulesets` gives each ruleset''s options.'
      examples: [{target: 500}]

    OwnEvidence:
      type: object
      description: >-
        What a player's own check found. It is the player's word: the audit does not judge it.
      required: [findings, kept]
      properties:
        findings:
          type: array
          items: {type: string}
          description: A person's own text. Never render it as markup.
        kept:
          type: object
          additionalProperties: {}
          description: 'Whatever their client kept: what it asked for, signed and was shown.'

    Partner:
      type: object
      required: [player, games, usual_games, feeding]
      properties:
        player: {type: string}
        games: {type: integer}
        usual_games:
          type: [number, 'null']
          description: >-
            The mean number of games with each of the player's other partners. Null if there are no others.
        feeding: {type: array, items: {$ref: '#/components/schemas/FeedingLine'}}

    PartnerAnsweredEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: partner_answered}
          data:
            type: object
            required: [seat, by, allow, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              allow: {type: boolean}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    PartnerAskedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: partner_asked}
          data:
            type: object
            description: >-
              The seat asks whether it may go out. Its clock stands still until the answer.
            required: [seat, by, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    PartnersReport:
      type: object
      required: [games, people_met, partners, verdict, conclusion, caveat]
      properties:
        games: {type: integer}
        people_met: {type: integer}
        partners:
          type: array
          items: {$ref: '#/components/schemas/Partner'}
          description: The 20 people whom the player met most often, starting with the most met.
        verdict: {$ref: '#/components/schemas/PartnersVerdict'}
        conclusion: {type: string}
        caveat: {type: string}

    PartnersVerdict: {type: string, enum: [too_few_hands, ordinary, unusual]}

    PassCommand:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: pass}
        offer:
          type: integer
          description: >-
            In a buy, the offer that this answers, as `legal` gives it. If another is open by then, or
            none, the command is refused as `stale_view`.
          minimum: 1
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    PassedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: passed}
          data:
            type: object
            required: [seat, by, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    Permission: {type: string, enum: [not_asked, asked, given, refused]}

    Phase:
      type: string
      enum: [draw, play, offer, buy, ask, turned, forced]
      description: >-
        `offer` is the opening of gin. In `buy` and `ask`, seats other than `turn` must act. In `turned`
        the seat has turned up the card on offer, and in `forced` it must use that card.

    Play:
      oneOf:
      - {$ref: '#/components/schemas/MeldPlay'}
      - {$ref: '#/components/schemas/LayOffPlay'}
      discriminator:
        propertyName: type
        mapping:
          meld: '#/components/schemas/MeldPlay'
          lay_off: '#/components/schemas/LayOffPlay'

    PlayOnTaking:
      oneOf:
      - {$ref: '#/components/schemas/MeldPlay'}
      - {$ref: '#/components/schemas/LayOffPlay'}
      - {$ref: '#/components/schemas/GoDownPlay'}
      discriminator:
        propertyName: type
        mapping:
          meld: '#/components/schemas/MeldPlay'
          lay_off: '#/components/schemas/LayOffPlay'
          go_down: '#/components/schemas/GoDownPlay'

    PlayedAs:
      type: object
      description: >-
        Hand 1 is played as if it were this hand of an earlier game. That sets its contract, its number
        of cards and the minimum for a first meld. Later hands go on from there.
      required: [hand, scores]
      properties:
        hand: {type: integer}
        scores:
          type: array
          items: {type: integer}
          description: >-
            Each seat's total before that hand. These totals only decide the minimum for a first meld.

    Player:
      type: object
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: [string, 'null'], description: Null once erased.}
        suspended:
          type: boolean
          description: Present only if the player is suspended. They can then only read and erase.

    PlayerList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Player'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    PlayerName:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name:
          type: string
          minLength: 1
          description: 1 to 64 characters once trimmed, with no control characters.
      examples: [{name: Ada}]

    PlayerWithToken:
      type: object
      required: [id, name, token]
      properties:
        id: {type: string}
        name: {type: [string, 'null'], description: Null once erased.}
        token: {type: string}
        suspended:
          type: boolean
          description: Present only if the player is suspended. They can then only read and erase.

    PlayingOrder: {type: string, enum: [next, later]}

    Plays:
      type: object
      required: [seq, commands, reason]
      properties:
        seq:
          type: integer
          description: The game's last event when these commands were worked out.
        commands:
          type: array
          items: {$ref: '#/components/schemas/Command'}
          description: At most 20.
        reason:
          type: [string, 'null']
          description: If `commands` is empty, the reason in a player's words.

    Practice:
      type: object
      description: Stacked decks. Every view shows them, and such a game is always private.
      additionalProperties: false
      properties:
        dealer:
          type: integer
          minimum: 0
          description: The first dealer. If left out, one is drawn at random.
        decks:
          type: array
          items: {$ref: '#/components/schemas/TypedCards'}
          maxItems: 200
          description: >-
            Deck `k` stacks hand `k + 1`. Its cards go on top, and the rest of the pack lies below in
            starting order. Later hands are shuffled.
        from: {$ref: '#/components/schemas/PracticeSource'}

    PracticeSource:
      type: object
      description: >-
        A finished hand of a game that you may see. Hand 1 of the new game gets its deck and dealer. If
        the ruleset is the same, `seats` and `options` default to those of that game. This appears only
        in requests: the new game shows `dealer` and `decks` instead.
      additionalProperties: false
      required: [game, hand]
      properties:
        game: {type: string, pattern: '^[^\x00]*$'}
        hand: {type: integer, minimum: 1, maximum: 200}

    Preset:
      type: object
      description: A well-known way to play.
      required: [name, options]
      properties:
        name: {type: string}
        options:
          $ref: '#/components/schemas/Options'
          description: Send these when you create the game.

    Problem:
      type: object
      description: RFC 9457. Branch on `code`, and show `detail` to the player as plain text.
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          enum: [malformed_request, unauthorized, forbidden, not_seated, not_found, method_not_allowed,
            stale_view, not_your_turn, wrong_phase, game_not_playing, game_full, already_seated, hand_in_progress,
            quota_reached, not_ready, last_token, game_damaged, too_large, invalid_request, idempotency_key_reused,
            bad_signature, card_not_held, invalid_meld, invalid_declaration, invalid_lay_off, discard_must_be_played,
            cannot_discard_taken_card, stock_empty, not_in_ruleset, too_much_deadwood, contract_not_met,
            rate_limited, internal_error, store_unavailable, too_new]
        detail: {type: string}
      examples:
      - type: about:blank
        title: Conflict
        status: 409
        code: wrong_phase
        detail: Draw a card first.

    Proposal:
      type: object
      description: >-
        A player has named partners. The entry stands once they have all named each other.
      required: [player, name, partners]
      properties:
        player: {type: string}
        name: {type: [string, 'null']}
        partners: {type: array, items: {type: string}}

    Rating:
      type: object
      description: For one ruleset, from rated games in which at least two people sat.
      required: [value, mu, sigma, games, display, provisional]
      properties:
        value:
          type: number
          description: '`mu` minus three times `sigma`, to two decimals. A new player starts from 0.'
        mu: {type: number, description: The estimate of the player's skill.}
        sigma: {type: number, description: The uncertainty of that estimate.}
        games: {type: integer}
        display:
          type: integer
          description: 'The figure to show people: 1500 + 40 times `value`, rounded.'
        provisional:
          type: boolean
          description: True until the rating rests on five games and three different opponents.

    Receipt:
      type: object
      description: >-
        The Ed25519 signature, by `key`, of `rummy-receipt/1:<game>:<seq>:<hash>`. Keep it: a later history
        that contradicts it proves a rewrite.
      required: [game, seq, hash, key, signature]
      properties:
        game: {type: string}
        seq: {type: integer}
        hash: {$ref: '#/components/schemas/Hash'}
        key: {$ref: '#/components/schemas/Hash'}
        signature: {type: string, pattern: '^[0-9a-f]{128}$'}
        endorsements:
          type: array
          items: {$ref: '#/components/schemas/Endorsement'}
          description: >-
            Never in a reply. A client adds those that lead to `key`, from `GET /v1/keys`, so that the
            receipt counts in a dispute even if its key is no longer listed.

    RecordLine:
      type: object
      required: [ruleset, played, won, resigned, rating]
      properties:
        ruleset: {$ref: '#/components/schemas/RulesetId'}
        played: {type: integer}
        won: {type: integer, description: Shared wins count.}
        resigned: {type: integer}
        rating:
          oneOf: [{$ref: '#/components/schemas/Rating'}, {type: 'null'}]
          description: Null until their first rated game against a person.
      examples: [{ruleset: straight, played: 12, won: 4, resigned: 1, rating: null}]

    RecordList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/RecordLine'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    Recovered:
      type: object
      required: [id, name, token, box, key]
      properties:
        id: {type: string}
        name: {type: [string, 'null']}
        token: {type: string, description: A new token. It is shown only in this reply.}
        box: {type: string}
        key:
          type: string
          description: The public key. Check that the seed in `box` gives it.

    RecoveringRequest:
      type: object
      additionalProperties: false
      required: [lookup]
      properties:
        label:
          type: [string, 'null']
          minLength: 1
          description: To tell your devices apart.
        lookup: {type: string, pattern: '^[0-9a-f]{64}$'}
        revoke_others:
          type: boolean
          description: Revokes all the player's other tokens. The code goes on working.

    RecoveryRequest:
      type: object
      additionalProperties: false
      required: [lookup, box, key]
      properties:
        lookup:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: >-
            The HMAC-SHA256 of `rummy-recovery/1:lookup`, keyed with the code's 26 upper-case symbols.
        box:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: >-
            Your key's seed, XOR the same HMAC of `rummy-recovery/1:key`. Use each code only once.
        key: {type: string, pattern: '^[0-9a-f]{64}$', description: Your public key.}
      examples:
      - lookup: 1e08e3b0a732d1946a87769abd5a9941e2b4bc9a66308b002de5b8da375e6a32
        box: dff456d24d8e934bd08edf3031293faf0f3dad0f0457ffaf1282f5432c00b6e3
        key: 03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8

    RedThreeLaidEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: red_three_laid}
          data:
            type: object
            description: >-
              The dealer lays it out for the seat's side. If it is `replaced`, the seat gets the stock's
              top card.
            required: [seat, card, replaced, next]
            properties:
              seat: {type: integer}
              card: {$ref: '#/components/schemas/Card'}
              replaced: {type: boolean}
              next: {$ref: '#/components/schemas/Next'}
          private:
            type: object
            description: Only for the seat that drew.
            required: [card]
            properties: {card: {$ref: '#/components/schemas/Card'}}

    Refusal:
      type: object
      required: [at, seat, hand, seq, command, code, detail]
      properties:
        at: {$ref: '#/components/schemas/Moment'}
        seat: {type: integer}
        hand: {type: integer}
        seq: {type: integer, description: The game's last event at the time.}
        command:
          type: object
          description: The command as it was sent. If it was very long, only its `type` is kept.
        code: {type: string}
        detail: {type: string}

    RefusalList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Refusal'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    Replay:
      type: object
      required: [id, game, expires_at, status, progress, report]
      properties:
        id: {type: string}
        game: {type: string}
        expires_at: {$ref: '#/components/schemas/Moment'}
        status: {$ref: '#/components/schemas/JobStatus'}
        progress: {type: number, minimum: 0, maximum: 1}
        report: {oneOf: [{$ref: '#/components/schemas/Report'}, {type: 'null'}]}
        hands:
          type: array
          items: {$ref: '#/components/schemas/ReplayHand'}
          description: The hands that were checked to their end. Each has frames.
        cut_short:
          $ref: '#/components/schemas/ReplayHand'
          description: >-
            A finished hand that has a fault, up to that fault. Ask for its frames with `hand`.
        review: {oneOf: [{$ref: '#/components/schemas/Review'}, {type: 'null'}]}
        error: {type: string, description: 'The cause, if `status` is `failed`.'}

    ReplayHand:
      type: object
      required: [hand, first_seq, last_seq, points, scores, rejoined]
      properties:
        hand: {type: integer}
        first_seq: {type: integer}
        last_seq: {type: integer}
        points: {$ref: '#/components/schemas/BySeat'}
        scores: {$ref: '#/components/schemas/BySeat'}
        rejoined:
          $ref: '#/components/schemas/SeatNumbers'
          description: >-
            The seats whose score was lowered to the highest of those left, so that they stay in.
        sheet:
          $ref: '#/components/schemas/ScoreSheet'
          description: Left out of a hand that was cut short.

    ReplayRequest:
      type: object
      description: Either `game` or `export`.
      properties:
        game: {type: string, pattern: '^[^\x00]*$'}
        export: {type: object, description: An export file.}
        review:
          type: integer
          minimum: 0
          description: A seat to review. The replay marks its costliest decisions.

    Report:
      type: object
      required: [game, verdict, findings, verified_through, complete, stacked, fair_for, seats_with_entropy,
        seats_without_entropy, key, receipts, unchecked_bots, unchecked, answers, logged, rulings]
      properties:
        game: {type: string}
        verdict:
          type: string
          enum: [sound, faulty, unauthenticated, incomplete]
          description: >-
            `unauthenticated`: nothing is wrong, but no trusted key signed the last event. `incomplete`:
            nothing is wrong, but the file stops before a trusted receipt, or has `unchecked_bots`.
        findings:
          type: array
          items: {$ref: '#/components/schemas/Finding'}
          description: Earliest first.
        verified_through: {type: integer, description: The `seq` that ended the last checked hand.}
        complete: {type: boolean}
        stacked: {type: boolean}
        fair_for:
          $ref: '#/components/schemas/SeatNumbers'
          description: >-
            The seats for which the deals are proved fair. Only a signed seat can be one.
        seats_with_entropy: {$ref: '#/components/schemas/SeatNumbers'}
        seats_without_entropy: {$ref: '#/components/schemas/SeatNumbers'}
        key:
          type: [string, 'null']
          description: The trusted key that signed the last event.
        receipts: {type: array, items: {$ref: '#/components/schemas/CheckedReceipt'}}
        unchecked_bots:
          type: array
          items: {$ref: '#/components/schemas/BotRevision'}
          description: >-
            The bots that made moves but that this release cannot run again. Show them beside the verdict.
        unchecked: {type: array, items: {type: string}}
        answers: {type: array, items: {$ref: '#/components/schemas/Answer'}}
        logged:
          type: [integer, 'null']
          description: >-
            The game's index in the public log. Null if the export has no proof of that, or no trusted
            key signed its checkpoint.
        rulings:
          type: array
          items: {$ref: '#/components/schemas/ExportedRuling'}
          description: >-
            The operator's rulings, of which the last counts. They are the operator's word, and have no
            part in the verdict.

    RescueRequest:
      type: object
      additionalProperties: false
      properties:
        label:
          type: [string, 'null']
          minLength: 1
          description: To tell your devices apart.
        revoke_others:
          type: boolean
          description: >-
            Revokes all the player's other tokens, and their recovery code. Use it if somebody else has
            got into the account.

    ResignCommand:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: resign}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    ResignedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: resigned}
          data:
            type: object
            required: [seat, by]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    ReturnCommand:
      type: object
      description: Takes back a seat that is away. It can be sent at any time.
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: return}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    ReturnedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: returned}
          data:
            type: object
            required: [seat, by]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    RevealCommand:
      type: object
      description: For a seat in the view's `to_reveal`.
      additionalProperties: false
      required: [type, entropy]
      properties:
        type: {type: string, const: reveal}
        entropy:
          $ref: '#/components/schemas/Hash'
          description: The entropy from which you made your `seal`.
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    Review:
      type: object
      required: [seat, marks]
      properties:
        seat: {type: integer}
        marks:
          type: array
          items: {$ref: '#/components/schemas/Mark'}
          description: At most five. In the order played.

    RuledGame:
      type: object
      required: [game, effect, player]
      properties:
        game: {type: string}
        effect: {$ref: '#/components/schemas/Effect', description: The latest.}
        player:
          type: [string, 'null']
          description: >-
            Whose seat a forfeit names. Null for a bot's seat, and for the other effects.

    Ruleset:
      type: object
      required: [id, name, revision, summary, seats, options, more_options, presets]
      properties:
        id: {$ref: '#/components/schemas/RulesetId'}
        name: {type: string}
        revision:
          type: integer
          description: That of a game with the default seats and options.
        summary: {type: string, description: The rules in brief.}
        seats: {$ref: '#/components/schemas/RulesetSeats'}
        options:
          type: object
          additionalProperties: {$ref: '#/components/schemas/RulesetOption'}
          description: The options that every game of this ruleset states.
        more_options:
          type: object
          additionalProperties: {$ref: '#/components/schemas/RulesetOption'}
          description: >-
            Options that a later revision adds. They are sent in `options` like the others. A game states
            them only if it needs that revision, which older clients cannot check.
        presets: {type: array, items: {$ref: '#/components/schemas/Preset'}}

    RulesetId:
      type: string
      enum: [straight, basic, knock, five_hundred, contract, gin, indian, kalooki, canasta, hand_and_foot,
        conquian]

    RulesetList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Ruleset'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    RulesetOption:
      type: object
      required: [type, label, description, default]
      properties:
        type: {type: string, enum: [integer, boolean]}
        label: {type: string, description: A short name for a form.}
        description: {type: string, description: In a player's words.}
        default: {type: [integer, boolean, 'null']}
        minimum: {type: integer}
        maximum: {type: integer}
        unit:
          type: string
          description: 'What a number counts, in the plural: `points`, `hands`, `seconds`.'
        if_null:
          type: string
          description: What null means, such as `No limit`. Present only if the option may be null.

    RulesetSeats:
      type: object
      required: [minimum, maximum, default, allowed, partners]
      properties:
        minimum: {type: integer}
        maximum: {type: integer}
        default: {type: integer}
        allowed:
          type: array
          items: {type: integer}
          description: >-
            The allowed numbers of seats. Some between `minimum` and `maximum` may be missing.
        partners:
          type: array
          items: {type: integer}
          description: The numbers of seats at which alternate seats play as partners.

    Ruling:
      type: object
      required: [at, outcome, note, by]
      properties:
        at: {$ref: '#/components/schemas/Moment'}
        outcome: {$ref: '#/components/schemas/RulingOutcome'}
        note: {type: string}
        effect: {$ref: '#/components/schemas/Effect'}
        by:
          type: string
          enum: [director, operator]
          description: A director's effect counts only in their tournament.

    RulingOutcome: {type: string, enum: [upheld, rejected]}

    RulingRequest:
      type: object
      additionalProperties: false
      required: [outcome, note]
      properties:
        outcome: {$ref: '#/components/schemas/RulingOutcome'}
        note: {type: string, minLength: 1, description: 'At most 2,000 characters.'}
        effect:
          oneOf: [{$ref: '#/components/schemas/EffectRequest'}, {type: 'null'}]
          description: >-
            What the ruling does to the game's result. Without one, any earlier effect stays.

    ScoreLine:
      type: object
      required: [seq, seat, points, reason, card, text]
      properties:
        seq: {type: integer}
        seat: {type: integer}
        points: {type: integer}
        reason:
          type: string
          enum: [tabled, collected, held, deadwood, gin, big_gin, undercut, rummy, spade, dropped, most,
            not_drawn, least, clean, dirty, red_three, went_out, concealed, carried]
        card:
          oneOf: [{$ref: '#/components/schemas/Card'}, {type: 'null'}]
          description: Null for points that belong to no card, such as a bonus.
        text: {type: string}
      examples:
      - seq: 12
        seat: 0
        points: 7
        reason: tabled
        card: 7H
        text: Seat 0 gets +7 for playing 7H.

    ScoreSheet:
      type: object
      required: [ending, wilds, rows, final]
      properties:
        ending:
          type: string
          description: Who ended the hand and how, and whom it put out of the game.
        wilds: {$ref: '#/components/schemas/Cards'}
        rows: {type: array, items: {$ref: '#/components/schemas/SheetRow'}}
        final:
          oneOf: [{$ref: '#/components/schemas/FinalSheet'}, {type: 'null'}]
          description: >-
            Only for the last hand of a game. It gives the result as played, without any ruling.

    Seat:
      type: object
      description: A free seat has neither `player` nor `bot`.
      required: [seat, player, name, bot, key, reserved_for, away, dropped, eliminated, rejoins_left,
        resigned, card_count, picked_up, down, buys, score, hand_points, first_meld, red_threes, foot_count,
        rating_change]
      properties:
        seat: {type: integer}
        player: {type: [string, 'null']}
        name:
          type: [string, 'null']
          description: A person's own text. Never render it as markup.
        bot: {oneOf: [{$ref: '#/components/schemas/BotLevel'}, {type: 'null'}]}
        key:
          oneOf: [{$ref: '#/components/schemas/Hash'}, {type: 'null'}]
          description: The public key of a signed seat.
        reserved_for:
          type: [string, 'null']
          description: The player who is invited to this seat, until the first deal.
        away:
          type: boolean
          description: >-
            Whether the clock ended two of this seat's turns in a row. A bot plays the seat until its
            player sends `return`.
        dropped:
          type: boolean
          description: Whether the seat has left this hand, in rulesets that allow that.
        eliminated:
          type: boolean
          description: >-
            Whether the seat's score has put it out of the game, in rulesets that eliminate players.
        rejoins_left:
          type: integer
          description: How many more times the seat may stay in when a hand would eliminate it.
        resigned: {type: boolean}
        card_count: {type: integer}
        picked_up:
          $ref: '#/components/schemas/Cards'
          description: Cards that everyone saw this seat take, and that it still holds.
        down:
          type: boolean
          description: >-
            Whether the seat has gone down in this hand, in rulesets that have `go_down`.
        buys: {type: integer, description: Discards bought in this hand.}
        score:
          type: integer
          description: >-
            The total from finished hands. Once the game is over, it includes any bonuses for the game.
        hand_points:
          type: integer
          description: The points that the seat's side has earned so far in the current hand.
        first_meld:
          type: [integer, 'null']
          description: >-
            The least that the first melds of the seat's side must still be worth. Null once the side
            is down, or if the ruleset has no minimum.
        red_threes:
          $ref: '#/components/schemas/Cards'
          description: The red threes that the seat has laid out.
        foot_count:
          type: integer
          description: The number of cards in the seat's foot, until it is picked up.
        rating_change:
          type: [integer, 'null']
          description: >-
            What a rated game has done to this player's `display`, with any ruling. It can come a moment
            after the end. Null if the game does not count.
        cards:
          $ref: '#/components/schemas/Cards'
          description: Only with all cards face up.
        foot:
          $ref: '#/components/schemas/Cards'
          description: Only with all cards face up, in rulesets that have one.

    SeatFreedEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: seat_freed}
          data:
            type: object
            description: The seat's player or bot is removed, or its reservation ends.
            required: [seat, by]
            properties:
              seat: {type: integer}
              by:
                type: string
                enum: [host, clock, player]
                description: >-
                  `player` means that the player declined an invitation. `clock` means that the player
                  had gone from a quick match.

    SeatLeftEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: seat_left}
          data:
            type: object
            required: [seat, player]
            properties: {seat: {type: integer}, player: {type: string}}

    SeatNumbers: {type: array, items: {type: integer}}

    SeatRequest:
      type: object
      additionalProperties: false
      properties:
        invite:
          type: [string, 'null']
          description: Needed for a private game, except by its host.
        entropy:
          type: string
          pattern: ^[0-9a-f]{0,64}$
          description: >-
            For a plain seat: random digits that are mixed into every shuffle. The operator sees them
            at once, so they prove nothing. For a proof, send `key` and `seal` instead.
        key:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: >-
            For a signed seat: your Ed25519 public key. Each of your commands must then be `signed`.
        seal:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: >-
            Sent with `key`. It is the SHA-256 of `rummy-seal/1:<game>:<key>:<entropy>`, where `entropy`
            is 32 fresh random bytes in hex. Keep the entropy secret until you `reveal` it.
        bot: {$ref: '#/components/schemas/BotLevel'}
        seat:
          type: integer
          minimum: 0
          description: >-
            Which free seat to take, in games with partners only. Otherwise you get the lowest free seat.
      examples:
      - key: ea4a6c63e29c520abef5507b132ec5f9954776aebebe7b92421eea691446d22c
        seal: db7d3fd1328ae7116cc09cc2eb71ca9063c13f9ddff7c6ab6e1099dc9072fcb3

    SeatTakenEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: seat_taken}
          data:
            type: object
            required: [seat, player, bot, entropy]
            properties:
              seat: {type: integer}
              player: {type: [string, 'null']}
              bot: {oneOf: [{$ref: '#/components/schemas/BotLevel'}, {type: 'null'}]}
              entropy: {type: string}
              key: {type: string, description: The public key of a signed seat.}
              seal:
                type: string
                description: The hash that a signed seat's entropy must match when it is revealed.

    Share:
      type: object
      required: [id, by, created_at]
      properties:
        id: {type: string}
        by: {type: string}
        created_at: {$ref: '#/components/schemas/Moment'}

    ShareList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Share'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    SheetCards:
      type: object
      required: [label, cards, values]
      properties:
        label: {type: string}
        cards: {$ref: '#/components/schemas/Cards'}
        values:
          type: array
          items: {type: integer}
          description: What each of `cards` is worth. Empty where that played no part.

    SheetLine:
      type: object
      required: [label, points, cards, values, working]
      properties:
        label: {type: string}
        points: {type: integer}
        cards: {$ref: '#/components/schemas/Cards'}
        values:
          type: array
          items: {type: integer}
          description: What each of `cards` is worth. They add up to `points`, but for its sign.
        working:
          type: string
          description: The arithmetic that gives `points`, where no cards do.

    SheetRow:
      type: object
      description: One side's score.
      required: [seats, before, lines, points, score, notes, melds, unscored]
      properties:
        seats: {$ref: '#/components/schemas/SeatNumbers'}
        before: {type: integer}
        lines:
          type: array
          items: {$ref: '#/components/schemas/SheetLine'}
          description: >-
            They add up to `points`. Each doubling, half, cap, minimum and bonus has its own.
        points: {type: integer}
        score:
          type: integer
          description: '`before` plus `points`, unless the seat has rejoined.'
        notes:
          type: array
          items: {type: string}
          description: >-
            For each of `seats`, a word on why it is out of the game, or an empty string.
        melds:
          type: array
          items: {$ref: '#/components/schemas/SheetCards'}
          description: >-
            The melds that were held in the hand. They have labels only where their kind matters.
        unscored:
          type: array
          items: {$ref: '#/components/schemas/SheetCards'}
          description: The side's other cards that are in none of its `lines`.

    Shown:
      type: object
      description: One hand, laid open at the end.
      required: [melds, laid_off, deadwood]
      properties:
        melds: {$ref: '#/components/schemas/Melds'}
        laid_off: {$ref: '#/components/schemas/Cards'}
        deadwood: {$ref: '#/components/schemas/Cards'}
        count:
          type: integer
          description: >-
            The points that the deadwood counts, or 0 for a seat that dropped. It is left out after a
            knock, where the cards count their face value.

    Signed:
      type: object
      description: Needed with each command of a signed seat, except `resign`.
      required: [seq, signature]
      properties:
        seq:
          type: integer
          minimum: 1
          description: The last event that you saw, which is the `seq` of your view.
        signature:
          type: string
          description: >-
            Your seat's signature, in hex, of `rummy-move/1:<game>:<seat>:<seq>:<hash>:<command>`. `hash`
            is the hash of event `seq`. `command` is this body in RFC 8785 form, without `signed` and
            `expected_seq`.

    SignedMove:
      type: object
      description: A player's signature of `rummy-move/1:<game>:<seat>:<seq>:<hash>:<command>`.
      required: [seq, command, signature]
      properties:
        seq: {type: integer, description: The last event that the player saw.}
        command:
          type: object
          additionalProperties: {}
          description: The body as it was sent, without `signed` and `expected_seq`.
        signature: {type: string, pattern: '^[0-9a-f]{128}$'}

    Standings:
      type: object
      required: [complete, lowest_wins, players, stopped, ruled]
      properties:
        complete:
          type: boolean
          description: >-
            False if `players` leaves out private games that you may not see. It is then not the table
            of the series. Ask the host for a share.
        lowest_wins:
          type: [boolean, 'null']
          description: >-
            Whether fewer points are better. Null if the rulesets of the games that are counted differ
            in that, or there is no such game.
        players:
          type: array
          items: {$ref: '#/components/schemas/StandingsLine'}
          description: >-
            Most wins first, then best points, and then fewest games. Points are passed over while `lowest_wins`
            is null.
        stopped:
          type: array
          items: {$ref: '#/components/schemas/StoppedGame'}
          description: Oldest first. Only games that you may see, even with a share.
        ruled:
          type: array
          items: {$ref: '#/components/schemas/RuledGame'}
          description: >-
            The games that the operator has ruled on, oldest first. Only those that you may see.

    StandingsLine:
      type: object
      required: [player, name, games, wins, points]
      properties:
        player: {type: string}
        name: {type: [string, 'null']}
        games: {type: integer}
        wins: {type: integer, description: Shared wins count.}
        points:
          type: integer
          description: >-
            The sum of the player's final scores. In some rulesets a lower sum is better.

    Status: {type: string, enum: [waiting, playing, finished, cancelled]}

    StockDrawnEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: stock_drawn}
          data:
            type: object
            required: [seat, by, next]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              next: {$ref: '#/components/schemas/Next'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.
          private:
            type: object
            description: Only for the seat that drew.
            required: [card]
            properties: {card: {$ref: '#/components/schemas/Card'}}

    StockReshuffledEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: stock_reshuffled}
          data:
            type: object
            required: [stock_count]
            properties: {stock_count: {type: integer}}

    StoppedGame:
      type: object
      required: [game, by, counted]
      properties:
        game: {type: string}
        by: {$ref: '#/components/schemas/Stopper'}
        counted:
          type: boolean
          description: >-
            True for a rated game that all its people deserted, which counts as a loss for them, and for
            one that a ruling has made a forfeit.

    Stopper: {type: string, enum: [host, operator, clock]}

    StraightOptions:
      type: object
      additionalProperties: false
      properties:
        target:
          type: [integer, 'null']
          minimum: 1
          maximum: 100000
          description: The game ends at this score, or at its negative. Defaults to 500.
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game ends after this many hands. Defaults to null.
        take_for_lay_off:
          type: boolean
          description: The top discard may be taken for a lay-off. Defaults to true.

    SwapJokerCommand:
      type: object
      description: >-
        Send `card` where the rules let you keep the joker. Otherwise send `cards` and `play`.
      additionalProperties: false
      required: [type, meld]
      properties:
        type: {type: string, const: swap_joker}
        meld: {type: integer, description: The meld's `id`., minimum: 1}
        card: {$ref: '#/components/schemas/TypedCard'}
        cards: {$ref: '#/components/schemas/TypedCards'}
        play: {$ref: '#/components/schemas/Play', description: Uses the joker at once.}
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    TableMeld:
      type: object
      required: [id, kind, cards, owner, laid_by, stands_for, book]
      properties:
        id:
          type: integer
          description: From 1. An `arrange` numbers all the melds afresh.
        kind: {$ref: '#/components/schemas/MeldKind'}
        cards: {$ref: '#/components/schemas/Cards'}
        owner: {type: integer, description: The seat that laid it.}
        laid_by:
          $ref: '#/components/schemas/SeatNumbers'
          description: For each card, the seat that put it there.
        stands_for:
          type: array
          items: {type: string}
          description: >-
            What each card plays as. A natural card plays as itself. A wild card plays as a card in a
            run, and as a rank in a set.
        book:
          oneOf: [{type: string, enum: [clean, dirty]}, {type: 'null'}]
          description: >-
            Only once the meld has the seven cards of a book or a canasta, in rulesets that have those.
            It is `dirty` if it has a wild card.

    TableWords:
      type: object
      description: >-
        `name` and `series` are free text, of at most 64 characters each. They are not part of the game's
        events, and null erases them.
      additionalProperties: false
      properties:
        name: {type: [string, 'null'], minLength: 1}
        series: {type: [string, 'null'], minLength: 1, description: Groups a host's games.}

    TakeDiscardCommand:
      type: object
      additionalProperties: false
      required: [type]
      properties:
        type: {type: string, const: take_discard}
        count: {type: integer, minimum: 1, description: Defaults to 1.}
        play:
          $ref: '#/components/schemas/PlayOnTaking'
          description: Plays the taken card at once. Required where the rules say that it must be.
        signed: {$ref: '#/components/schemas/Signed'}
        expected_seq: {$ref: '#/components/schemas/ExpectedSeq'}

    Ticket:
      type: object
      required: [ticket, expires_at]
      properties: {ticket: {type: string}, expires_at: {$ref: '#/components/schemas/Moment'}}

    Token:
      type: object
      required: [id, label, created_at, current]
      properties:
        id: {type: string}
        label:
          type: [string, 'null']
          description: A person's own text. Never render it as markup.
        created_at:
          oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]
          description: Null if the time was not recorded.
        current:
          type: boolean
          description: Whether this is the token that you called with.

    TokenList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Token'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    TokenRequest:
      type: object
      additionalProperties: false
      properties:
        label:
          type: [string, 'null']
          minLength: 1
          description: To tell your devices apart.

    ToldEvent:
      type: object
      required: [seq, at, type, seat, by, text]
      properties:
        seq: {type: integer}
        at: {$ref: '#/components/schemas/Moment'}
        type: {type: string}
        seat: {type: [integer, 'null']}
        by: {oneOf: [{$ref: '#/components/schemas/By'}, {type: 'null'}]}
        text: {type: string}

    Tournament:
      type: object
      required: [id, seq, created_at, status, cancelled_by, name, director, director_name, format, revision,
        game, visibility, starts_at, show_seconds, break_seconds, most_entries, takes_entries, round,
        last_round, next_round_at, entries, proposals, rounds, standings, champion, you, receipt]
      properties:
        id: {type: string}
        seq: {type: integer, description: The last event that this view includes.}
        created_at: {$ref: '#/components/schemas/Moment'}
        status: {$ref: '#/components/schemas/TournamentStatus'}
        cancelled_by:
          oneOf: [{type: string, enum: [director, operator, clock]}, {type: 'null'}]
          description: '`clock` means that it had fewer than two entries at `starts_at`.'
        name:
          type: [string, 'null']
          description: The director's own text. Never render it as markup.
        director: {type: string}
        director_name: {type: [string, 'null']}
        format: {$ref: '#/components/schemas/TournamentFormat'}
        revision: {type: integer, description: The revision of the pairing code.}
        game: {$ref: '#/components/schemas/TournamentGameTerms'}
        visibility: {$ref: '#/components/schemas/Visibility'}
        starts_at: {oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]}
        show_seconds: {type: integer}
        break_seconds: {type: [integer, 'null']}
        most_entries: {type: integer}
        takes_entries: {type: boolean}
        round: {type: integer, description: 'The latest round that has been paired, or 0.'}
        last_round:
          type: [integer, 'null']
          description: How many rounds there will be, where that is known.
        next_round_at:
          oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]
          description: >-
            When the clock starts the next round. Null during a round, or if the director must.
        entries: {type: array, items: {$ref: '#/components/schemas/TournamentEntry'}}
        proposals: {type: array, items: {$ref: '#/components/schemas/Proposal'}}
        rounds: {type: array, items: {$ref: '#/components/schemas/TournamentRound'}}
        standings:
          type: array
          items: {$ref: '#/components/schemas/TournamentStanding'}
          description: The best first.
        champion:
          type: [integer, 'null']
          description: The entry that won alone, once the tournament has finished.
        you: {$ref: '#/components/schemas/YouInATournament'}
        receipt: {$ref: '#/components/schemas/Receipt'}
        invite:
          type: string
          description: >-
            Only in the director's view of a private tournament. Whoever has it may watch and enter.

    TournamentEntry:
      type: object
      required: [entry, players, names, seed, withdrawn]
      properties:
        entry: {type: integer}
        players: {type: array, items: {type: string}}
        names:
          type: array
          items: {type: [string, 'null']}
          description: People's own text. Never render it as markup.
        seed:
          type: [integer, 'null']
          description: >-
            From 1, for the best. Null before the start, and for an entry that left before it.
        withdrawn:
          oneOf: [{type: string, enum: [player, director, operator, forfeits]}, {type: 'null'}]
          description: Who withdrew it, if anybody has.

    TournamentEvent:
      type: object
      description: >-
        It is hashed as a game's event is. `game` holds `tournament:` and the tournament's id.
      required: [game, seq, last, at, type, data, prev, hash]
      properties:
        game: {type: string}
        seq: {type: integer}
        last:
          type: integer
          description: The `seq` of the last event that the same request caused.
        at: {$ref: '#/components/schemas/Moment'}
        type:
          type: string
          enum: [tournament_created, partners_named, entered, entry_withdrawn, entry_reinstated, tournament_started,
            round_paired, game_set, table_missed, game_recorded, stop_ordered, game_ruled, game_dropped,
            table_scored, round_ended, tournament_finished, tournament_cancelled]
        data: {}
        prev: {$ref: '#/components/schemas/Hash'}
        hash: {$ref: '#/components/schemas/Hash'}

    TournamentEventList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/TournamentEvent'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    TournamentFormat: {type: string, enum: [swiss, round_robin, knockout]}

    TournamentGame:
      type: object
      required: [id, entries, status, playoff, replaced, ruled, ruled_by, absent, stop_ordered]
      properties:
        id: {type: string}
        entries:
          $ref: '#/components/schemas/EntryNumbers'
          description: In the order of the game's sides. Bots take the sides that are left.
        status:
          type: string
          enum: [open, played, cancelled, stopped, deserted]
          description: '`open` until the tournament has recorded how it ended.'
        playoff: {type: boolean}
        replaced: {type: boolean, description: Whether it can never count again.}
        ruled:
          oneOf: [{$ref: '#/components/schemas/Effect'}, {type: 'null'}]
          description: The effect of the latest ruling.
        ruled_by: {oneOf: [{type: string, enum: [director, operator]}, {type: 'null'}]}
        absent:
          $ref: '#/components/schemas/EntryNumbers'
          description: >-
            If it was cancelled, the entries that did not sit, left, withdrew or withheld a reveal.
        stop_ordered:
          type: boolean
          description: >-
            Whether the director ordered it to be stopped. It may have been played out even so.

    TournamentGameRequest:
      type: object
      description: The settings of every game, as for a table.
      additionalProperties: false
      required: [ruleset]
      properties:
        ruleset: {$ref: '#/components/schemas/RulesetId'}
        seats:
          type: integer
          minimum: 1
          description: Defaults as for a table, except that `round_robin` gets two sides.
        options: {$ref: '#/components/schemas/AskedOptions'}
        turn_seconds:
          type: integer
          minimum: 1
          maximum: 604800
          description: There is always a clock. The default is 60.
        rated: {type: boolean}

    TournamentGameTerms:
      type: object
      description: The settings of every game in the tournament.
      required: [ruleset, revision, seats, options, turn_seconds, rated, sides]
      properties:
        ruleset: {$ref: '#/components/schemas/RulesetId'}
        revision: {type: integer}
        seats: {type: integer}
        options: {$ref: '#/components/schemas/Options'}
        turn_seconds: {type: integer}
        rated: {type: boolean}
        sides:
          type: array
          items: {$ref: '#/components/schemas/SeatNumbers'}
          description: The seats of each side. An entry fills one side.

    TournamentListing:
      type: object
      required: [id, created_at, status, name, director, director_name, format, game, visibility, starts_at,
        round, entry_count, most_entries]
      properties:
        id: {type: string}
        created_at: {$ref: '#/components/schemas/Moment'}
        status: {$ref: '#/components/schemas/TournamentStatus'}
        name:
          type: [string, 'null']
          description: The director's own text. Never render it as markup.
        director: {type: string}
        director_name: {type: [string, 'null']}
        format: {$ref: '#/components/schemas/TournamentFormat'}
        game: {$ref: '#/components/schemas/TournamentGameTerms'}
        visibility: {$ref: '#/components/schemas/Visibility'}
        starts_at: {oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]}
        round: {type: integer}
        entry_count: {type: integer}
        most_entries: {type: integer}

    TournamentListingList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/TournamentListing'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    TournamentName:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name:
          type: [string, 'null']
          minLength: 1
          description: At most 64 characters. Null erases it.

    TournamentRequest:
      type: object
      additionalProperties: false
      required: [format, game]
      properties:
        format:
          $ref: '#/components/schemas/TournamentFormat'
          description: '`round_robin` needs tables of two sides.'
        game: {$ref: '#/components/schemas/TournamentGameRequest'}
        rounds:
          type: [integer, 'null']
          minimum: 1
          maximum: 30
          description: '`swiss` needs it, and no other format takes it.'
        name:
          type: [string, 'null']
          minLength: 1
          description: At most 64 characters. It is not part of the record.
        visibility:
          $ref: '#/components/schemas/Visibility'
          description: The default is `private`.
        starts_at:
          type: [string, 'null']
          description: >-
            An ISO 8601 time. The default time zone is UTC. If there are not two entries by then, the
            tournament is cancelled. Null, the default, waits for the director.
        show_seconds:
          type: integer
          minimum: 5
          description: >-
            The time to sit down at a new table: up to a day, or one turn's time if that is longer. The
            default is 120.
        break_seconds:
          type: [integer, 'null']
          minimum: 0
          description: The time between rounds. The default is 30. Null waits for the director.
        most_entries:
          type: integer
          minimum: 2
          maximum: 1000
          description: 'The default is the most allowed: 31 for `round_robin`, and otherwise 1,000.'
      examples: [{format: swiss, rounds: 3, game: {ruleset: straight}}]

    TournamentRound:
      type: object
      required: [tables, byes, ended_at]
      properties:
        tables: {type: array, items: {$ref: '#/components/schemas/TournamentTable'}}
        byes: {$ref: '#/components/schemas/EntryNumbers'}
        ended_at: {oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]}

    TournamentRuling:
      type: object
      required: [at, game, by, effect, note]
      properties:
        at: {$ref: '#/components/schemas/Moment'}
        game: {type: string}
        by: {type: string, enum: [director, operator]}
        effect: {$ref: '#/components/schemas/Effect'}
        note:
          type: [string, 'null']
          description: >-
            The director's own text. It is null except for the game's players, the director and the operator.
            The operator's notes are with the game's own rulings.

    TournamentRulingList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/TournamentRuling'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    TournamentStanding:
      type: object
      description: >-
        The standings go by these fields in turn: `reached`, `points`, `opponents`, the fewest `forfeits`,
        and `margin`. Entries that are level in all of them share a rank.
      required: [entry, players, names, rank, points, opponents, forfeits, margin, reached]
      properties:
        entry: {type: integer}
        players: {type: array, items: {type: string}}
        names:
          type: array
          items: {type: [string, 'null']}
          description: People's own text. Never render it as markup.
        rank: {type: integer}
        points: {type: number}
        opponents:
          type: number
          description: >-
            For each round, the mean `points` of the table's other entries, added up. A bye or an unplayed
            win adds the entry's own.
        forfeits: {type: integer}
        margin:
          type: integer
          description: >-
            For each game, the entry's score less the best other entry's, added up. Higher is better in
            every ruleset.
        reached:
          type: [integer, 'null']
          description: >-
            In `knockout`, the round that the entry has reached. The champion's is one past the last.

    TournamentStandingList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/TournamentStanding'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    TournamentStatus: {type: string, enum: [open, playing, finished, cancelled]}

    TournamentTable:
      type: object
      required: [game, entries, points, forfeits, goes_on, games, was_set_again]
      properties:
        game:
          type: [string, 'null']
          description: >-
            The latest game that was set for it. Null if a withdrawal left it none to play.
        entries: {$ref: '#/components/schemas/EntryNumbers'}
        points:
          type: [array, 'null']
          items: {type: number}
          description: For each of `entries`. Null until the table ends.
        forfeits: {$ref: '#/components/schemas/EntryNumbers'}
        goes_on:
          $ref: '#/components/schemas/EntryNumbers'
          description: Only in `knockout`. At the last table, it is the champion.
        games:
          type: array
          items: {$ref: '#/components/schemas/TournamentGame'}
          description: >-
            Oldest first. A table has more than one after a no-show, a void game or a tie.
        was_set_again:
          type: boolean
          description: >-
            Whether a stopped or void game has been replaced here. That happens only once.

    TypedCard:
      type: string
      description: A card as people type it. `7h`, `10H` and `7♥` are all read.
      examples: [7H]

    TypedCards: {type: array, items: {$ref: '#/components/schemas/TypedCard'}}

    View:
      type: object
      required: [id, seq, status, format, ruleset, revision, options, practice, commitment, visibility,
        host, rated, turn_seconds, hints, hand, goal, commands, contract, first_meld, knock_limit, stake,
        doubled, cut, dealer, turn, to_act, to_reveal, phase, deadline, expires_at, seats, sides, lowest_wins,
        wilds, stock_count, discard_pile, on_offer, permission, pile_is_spread, pile_is_frozen, pile_is_always_frozen,
        pile_take_count, pile_take_limit, melds_belong_to_sides, book_name, melds, you, winners, stopped_by,
        stops_at, ruled, ruled_winners, name, series, rematch, tournament]
      properties:
        id: {type: string}
        seq: {type: integer, description: The last event that this view includes.}
        status: {$ref: '#/components/schemas/Status'}
        format:
          type: integer
          description: The format of the game's record. Only format 2 has signed seats.
        ruleset: {$ref: '#/components/schemas/RulesetId'}
        revision: {type: integer}
        options: {$ref: '#/components/schemas/Options'}
        practice: {oneOf: [{$ref: '#/components/schemas/Practice'}, {type: 'null'}]}
        commitment: {$ref: '#/components/schemas/Hash'}
        visibility: {$ref: '#/components/schemas/Visibility'}
        host:
          type: string
          description: >-
            The player, app or tournament that set the table, or `server` for a quick match.
        rated: {type: boolean}
        turn_seconds: {type: [integer, 'null']}
        hints: {type: boolean, description: Whether a seat may ask for a hint.}
        hand: {type: integer, description: From 1. It is 0 before the first deal.}
        goal:
          type: string
          description: >-
            What a seat must do in this hand to be rid of its cards, in a player's words.
        commands:
          type: array
          items: {type: string}
          description: The `type` of each move that these rules have.
        contract:
          oneOf: [{$ref: '#/components/schemas/Contract'}, {type: 'null'}]
          description: What must be laid down in this hand, in rulesets that have contracts.
        first_meld:
          type: [integer, 'null']
          description: >-
            The least that your first melds must be worth together, in rulesets that ask for one. A spectator
            gets it only if it is the same for every seat.
        knock_limit:
          type: [integer, 'null']
          description: >-
            The most deadwood with which one may knock in this hand, where there is a limit.
        stake:
          type: [integer, 'null']
          description: >-
            What this hand is worth to its winner, in rulesets where the cards do not decide that.
        doubled:
          type: boolean
          description: >-
            Whether this hand's points count double, as they do in Oklahoma gin after a spade upcard.
        cut:
          oneOf: [{$ref: '#/components/schemas/Card'}, {type: 'null'}]
          description: >-
            The card that was set aside to say what is wild in this hand, in rulesets that have one.
        dealer: {type: [integer, 'null']}
        turn: {type: [integer, 'null']}
        to_act: {$ref: '#/components/schemas/SeatNumbers'}
        to_reveal:
          $ref: '#/components/schemas/SeatNumbers'
          description: Once the table is full, the signed seats that have yet to send `reveal`.
        phase: {oneOf: [{$ref: '#/components/schemas/Phase'}, {type: 'null'}]}
        deadline:
          oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]
          description: >-
            When the clock will move for the seats that must act, or stop waiting for the seats that must
            reveal.
        expires_at:
          oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]
          description: When a table that is still waiting will be cancelled.
        seats: {type: array, items: {$ref: '#/components/schemas/Seat'}}
        sides:
          type: array
          items: {$ref: '#/components/schemas/SeatNumbers'}
          description: >-
            The seats that score and win together. Without partners, each is a side of its own.
        lowest_wins: {type: boolean}
        wilds:
          $ref: '#/components/schemas/Cards'
          description: The cards that are wild now.
        stock_count: {type: integer}
        discard_pile: {$ref: '#/components/schemas/Cards', description: Bottom to top.}
        on_offer:
          oneOf: [{$ref: '#/components/schemas/Card'}, {type: 'null'}]
          description: >-
            The card that `arrange` must use, in rulesets that have that. It is the top of the pile.
        permission:
          oneOf: [{$ref: '#/components/schemas/Permission'}, {type: 'null'}]
          description: Whether the seat in turn may go out, where it must `ask` its partner.
        pile_is_spread:
          type: boolean
          description: >-
            Whether more than the top card of the discard pile can be taken. If so, show the whole pile.
        pile_is_frozen:
          type: boolean
          description: >-
            Whether you need two natural cards in your hand to take the discard pile. For a spectator
            it is true only if that holds for every seat.
        pile_is_always_frozen:
          type: boolean
          description: Whether these rules keep the discard pile frozen, whatever it holds.
        pile_take_count:
          type: [integer, 'null']
          description: >-
            How many cards you would get, in rulesets where the discard pile is taken whole or in a block.
        pile_take_limit:
          type: [integer, 'null']
          description: >-
            The most that `pile_take_count` can be, in rulesets where the pile is taken in a block.
        melds_belong_to_sides:
          type: boolean
          description: Whether a side plays only on its own melds, and builds them into books.
        book_name:
          type: [string, 'null']
          description: What the players call a meld of seven cards, if `melds_belong_to_sides`.
        melds: {type: array, items: {$ref: '#/components/schemas/TableMeld'}}
        you:
          oneOf: [{$ref: '#/components/schemas/You'}, {type: 'null'}]
          description: Null for a spectator.
        winners:
          $ref: '#/components/schemas/SeatNumbers'
          description: It can be empty in a finished game, so test `status` for the end.
        stopped_by: {oneOf: [{$ref: '#/components/schemas/Stopper'}, {type: 'null'}]}
        stops_at:
          oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]
          description: >-
            The game waits while all its people are away. This is when it will be stopped if none returns.
        ruled:
          oneOf: [{$ref: '#/components/schemas/Effect'}, {type: 'null'}]
          description: >-
            The effect of the operator's latest ruling. It is no part of the record, which gives `winners`.
        ruled_winners:
          oneOf: [{$ref: '#/components/schemas/SeatNumbers'}, {type: 'null'}]
          description: Who wins under `ruled`.
        name:
          type: [string, 'null']
          description: The host's own text. Never render it as markup.
        series:
          type: [string, 'null']
          description: The host's own text, shared by games that belong together.
        rematch:
          type: [string, 'null']
          description: The id of the next table, once a player has asked for one.
        tournament:
          type: [string, 'null']
          description: The id of the tournament that the game is part of.
        invite: {type: string, description: Only in the host's view.}
        stock:
          $ref: '#/components/schemas/Cards'
          description: Top first. Only with all cards face up.
        receipt: {$ref: '#/components/schemas/Receipt'}

    Visibility:
      type: string
      enum: [private, public]
      description: >-
        `private`: for the host, the seats and the operator, and for whoever has the invite while it waits.
        `public`: anyone may watch and any player may sit.

    Webhook:
      type: object
      required: [app, url, status, pending, behind_seconds, last_delivered_at, last_error]
      properties:
        app: {type: string}
        url: {type: string}
        status:
          $ref: '#/components/schemas/WebhookStatus'
          description: >-
            `off` after the receiver answered 410, until the next `PUT`. `paused` after a restore, until
            the operator resumes webhooks.
        pending: {type: integer, description: How many notices wait to be delivered.}
        behind_seconds: {type: number, description: 'The age of the oldest of them, or 0.'}
        last_delivered_at: {oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]}
        last_error:
          oneOf: [{$ref: '#/components/schemas/DeliveryError'}, {type: 'null'}]
          description: >-
            It stays after later deliveries succeed, so compare its time with `last_delivered_at`.

    WebhookList:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Webhook'}}
        next: {$ref: '#/components/schemas/NextCursor'}

    WebhookRemoval:
      type: object
      required: [removed]
      properties: {removed: {type: boolean, description: False if there was none.}}

    WebhookRequest:
      type: object
      additionalProperties: false
      required: [url]
      properties:
        url:
          type: string
          description: >-
            An `https` URL of at most 2,000 characters, whose host has public addresses only.
        rotate:
          type: boolean
          description: Makes a new secret. The old one also signs each delivery for a day.
      examples: [{url: 'https://club.example/rummy'}]

    WebhookStatus: {type: string, enum: ['on', 'off', paused]}

    WebhookWithSecret:
      type: object
      required: [app, url, status, pending, behind_seconds, last_delivered_at, last_error, secret]
      properties:
        app: {type: string}
        url: {type: string}
        status:
          $ref: '#/components/schemas/WebhookStatus'
          description: >-
            `off` after the receiver answered 410, until the next `PUT`. `paused` after a restore, until
            the operator resumes webhooks.
        pending: {type: integer, description: How many notices wait to be delivered.}
        behind_seconds: {type: number, description: 'The age of the oldest of them, or 0.'}
        last_delivered_at: {oneOf: [{$ref: '#/components/schemas/Moment'}, {type: 'null'}]}
        last_error:
          oneOf: [{$ref: '#/components/schemas/DeliveryError'}, {type: 'null'}]
          description: >-
            It stays after later deliveries succeed, so compare its time with `last_delivered_at`.
        secret: {type: string, description: It starts with `whsec_`. Only a `PUT` shows it.}

    WentAwayEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: went_away}
          data:
            type: object
            description: >-
              The clock has ended two of the seat's turns in a row. The game no longer waits for that
              seat.
            required: [seat]
            properties: {seat: {type: integer}}

    WentDownEvent:
      allOf:
      - {$ref: '#/components/schemas/Envelope'}
      - type: object
        required: [type, data]
        properties:
          type: {type: string, const: went_down}
          data:
            type: object
            description: The seat goes down. A `melded` event follows for each meld.
            required: [seat, by, melds]
            properties:
              seat: {type: integer}
              by: {$ref: '#/components/schemas/By'}
              melds: {$ref: '#/components/schemas/Melds'}
              signed:
                $ref: '#/components/schemas/SignedMove'
                description: Only in the first event that a signed command caused.
              bot:
                $ref: '#/components/schemas/BotRevision'
                description: Only in the first event of a move that a bot chose.

    You:
      type: object
      required: [seat, cards, legal, legal_is_complete, melds, deadwood, deadwood_without, drop_points]
      properties:
        seat: {type: integer}
        cards: {$ref: '#/components/schemas/Cards'}
        legal:
          type: array
          items: {$ref: '#/components/schemas/Command'}
          description: >-
            Every command that you may send now, except `resign`. It is empty unless you must act. While
            you are away it holds only `return`.
        legal_is_complete:
          type: boolean
          description: >-
            False if `legal` is shortened, for example to one way of going down and to lay-offs of single
            cards. Other commands may then be allowed too.
        melds:
          oneOf: [{$ref: '#/components/schemas/Melds'}, {type: 'null'}]
          description: >-
            Your best melds, in rulesets where melds are held in the hand. Otherwise null.
        deadwood:
          type: [integer, 'null']
          description: >-
            The count of all your cards that are not in `melds`, including any that you have yet to discard.
            In rulesets where hands are declared, `melds` lists only the melds that keep their cards out
            of this count.
        deadwood_without:
          type: [object, 'null']
          additionalProperties: {type: integer}
          description: >-
            For each card that you may discard now, the `deadwood` that it would leave. Null wherever
            `deadwood` is.
        drop_points:
          type: [integer, 'null']
          description: What a `drop` would cost you now, in rulesets that allow one.

    YouInATournament:
      type: object
      required: [entry, game, directs, may_rule]
      properties:
        entry:
          type: [integer, 'null']
          description: Your latest entry, even if it has been withdrawn.
        game:
          type: [string, 'null']
          description: The game at which you should now sit or play.
        directs:
          type: boolean
          description: Whether you may start rounds and cancel the tournament.
        may_rule:
          type: boolean
          description: Whether you may rule, stop games and remove entries.
