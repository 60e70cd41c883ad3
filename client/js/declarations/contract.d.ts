// Generated from openapi.yaml by `make openapi`. Do not edit.

export interface Schemas {
    Answer: {
        /** @enum {string} */
        topic: "deal" | "score" | "moves" | "movers" | "bots" | "record" | "refusals";
        question: string;
        /** @description True only if the evidence proves it even against a dishonest operator. False if there is a fault. Otherwise it is null, and `answer` says whose word you must take. */
        ok: boolean | null;
        answer: string;
    };
    AnswerCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "answer";
        /** @description Whether the partner who asked may go out. */
        allow: boolean;
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    App: {
        id: string;
        name: string;
    };
    AppList: {
        items: Schemas["App"][];
        next: Schemas["NextCursor"];
    };
    AppPlayer: {
        id: string;
        /** @description Null once erased. */
        name: string | null;
        /** @description Null if the player has had no `PUT` since the server began to keep these ids. */
        external_id: string | null;
        /** @description Present only if the player is suspended. They can then only read and erase. */
        suspended?: boolean;
    };
    AppPlayerList: {
        items: Schemas["AppPlayer"][];
        next: Schemas["NextCursor"];
    };
    /**
     * @example {
     *       "name": "Ada"
     *     }
     */
    AppPlayerName: {
        /** @description As for any player. If it is left out, or the player is suspended, the name is unchanged. */
        name?: string;
    };
    AppWithToken: {
        id: string;
        name: string;
        /** @description The app's token. It is shown only in this reply. */
        token: string;
    };
    /** @description Uses the card on offer. */
    ArrangeCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "arrange";
        /** @description All your melds as they will lie. They hold the card on offer, every card that you have melded, and any cards from your hand. */
        melds: Schemas["TypedCards"][];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    ArrangedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "arranged";
        /** @description The seat uses the card on offer, and lays all its melds anew. */
        data: {
            seat: number;
            by: Schemas["By"];
            /** @description The card on offer, which leaves the top of the discard pile. */
            card: Schemas["Card"];
            /** @description The cards that come from the hand. */
            cards: Schemas["Cards"];
            melds: Schemas["Melds"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "arranged";
    };
    /** @description Asks your partner whether you may go out in this turn. */
    AskCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "ask";
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    /** @description The options of all rulesets. Each ruleset accepts only its own: see `GET /v1/rulesets`. */
    AskedOptions: {
        ace_high?: boolean;
        ask_partner?: boolean;
        big_gin_bonus?: number | null;
        box_bonus?: number;
        buy_seconds?: number;
        buys?: number | null;
        canastas?: number | null;
        clean_books?: number;
        dirty_books?: number;
        first_drop?: number;
        first_meld?: number;
        first_round?: boolean;
        game_bonus?: number;
        gin_bonus?: number;
        hands?: number | null;
        jokers?: number;
        knock_limit?: number;
        middle_drop?: number;
        oklahoma?: boolean;
        rejoins?: number;
        round_the_corner?: boolean;
        rummy_bonus?: boolean;
        take_for_lay_off?: boolean;
        target?: number | null;
        three_wilds?: boolean;
        undercut_bonus?: number;
        wild_deuces?: boolean;
    };
    BasicOptions: {
        /** @description The game ends after this many hands. Defaults to 5. */
        hands?: number | null;
        /** @description The game ends when a score reaches this. Defaults to null. */
        target?: number | null;
        /** @description An ace may also follow the king in a run. Defaults to false. */
        ace_high?: boolean;
        /** @description A run may go on past the ace, as in Q-K-A-2. Defaults to false. */
        round_the_corner?: boolean;
        /** @description Jokers to add, two for each pack at most. They are wild, and worth 15. Defaults to 0. */
        jokers?: number;
        /** @description Twos are wild, and worth 15. Defaults to false. */
        wild_deuces?: boolean;
        /** @description Going out in the turn of one's first play doubles the others' points. Defaults to false. */
        rummy_bonus?: boolean;
    };
    BigGinShownEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "big_gin_shown";
        /** @description A knock with every card in melds, and none thrown. */
        data: {
            seat: number;
            by: Schemas["By"];
            melds: Schemas["Melds"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "big_gin_shown";
    };
    /** @description Points for the seat's whole side. A penalty is a negative bonus. */
    Bonus: {
        seat: number;
        /** @description The same as a `reason` in the hand's score sheet. */
        reason: string;
        points: number;
        /** @description Only in a bonus for a red three. */
        card?: Schemas["Card"];
    };
    /** @enum {string} */
    BotLevel: "easy" | "medium" | "hard";
    /** @description The bot that chose a move. */
    BotRevision: {
        level: Schemas["BotLevel"];
        revision: number;
    };
    BuyAskedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "buy_asked";
        data: {
            seat: number;
            by: Schemas["By"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "buy_asked";
    };
    BuyCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "buy";
        /** @description Required. */
        offer?: number;
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    /** @enum {string} */
    By: "player" | "bot" | "clock";
    /** @description One number for each seat. */
    BySeat: number[];
    CanastaOptions: {
        /** @description The game ends when a score reaches this. Defaults to 5000. */
        target?: number | null;
        /** @description The game ends after this many hands. Defaults to null. */
        hands?: number | null;
        /** @description Canastas that going out needs. Defaults to null. */
        canastas?: number | null;
        /** @description A player must ask their partner before going out. Only with partners. Defaults to false. */
        ask_partner?: boolean;
    };
    /**
     * @description A rank of `A23456789TJQK`, then a suit of `CDHS`. A joker is `JK`.
     * @example 7H
     */
    Card: string;
    CardTurnedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "card_turned";
        /** @description The stock's top card is turned up onto the discard pile, where it is on offer. */
        data: {
            seat: number;
            by: Schemas["By"];
            card: Schemas["Card"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "card_turned";
    };
    Cards: Schemas["Card"][];
    CheckedReceipt: {
        seq: number;
        key: string;
        /** @enum {string} */
        standing: "confirmed" | "contradicted" | "newer" | "untrusted" | "forged" | "other_game";
    };
    ClockRestartedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "clock_restarted";
        /** @description The server could take no moves for a while, so the seats that must act get their full time again. */
        data: {
            /** @description When the server could take moves again. The clock runs from then. */
            since: string;
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "clock_restarted";
    };
    Command: Schemas["DrawStockCommand"] | Schemas["TakeDiscardCommand"] | Schemas["MeldCommand"] | Schemas["LayOffCommand"] | Schemas["DiscardCommand"] | Schemas["KnockCommand"] | Schemas["DeclareCommand"] | Schemas["DropCommand"] | Schemas["GoDownCommand"] | Schemas["SwapJokerCommand"] | Schemas["PassCommand"] | Schemas["BuyCommand"] | Schemas["ArrangeCommand"] | Schemas["ForceCommand"] | Schemas["AskCommand"] | Schemas["AnswerCommand"] | Schemas["ResignCommand"] | Schemas["ReturnCommand"] | Schemas["RevealCommand"];
    CommandResult: {
        events: Schemas["Event"][];
        view: Schemas["View"];
    };
    ConquianOptions: {
        /** @description The game ends when a score reaches this. Defaults to 3. */
        target?: number | null;
        /** @description The game ends after this many hands. Defaults to null. */
        hands?: number | null;
    };
    Contract: {
        sets: number;
        runs: number;
        uses_every_card: boolean;
    };
    ContractOptions: {
        /** @description The game ends after this many hands. Defaults to 7. */
        hands?: number | null;
        /** @description The game ends when a score reaches this. Defaults to null. */
        target?: number | null;
        /** @description How often each player may buy in a hand. Defaults to 3. */
        buys?: number | null;
        /** @description How long the others have to ask for a discard. Defaults to 5. */
        buy_seconds?: number;
    };
    /** @description Send this in place of a discard, when all your other cards form groups. The server arranges them. */
    DeclareCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "declare";
        card: Schemas["TypedCard"];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    DeclaredEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "declared";
        data: {
            seat: number;
            by: Schemas["By"];
            card: Schemas["Card"];
            melds: Schemas["Melds"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "declared";
    };
    DeliveryError: {
        at: Schemas["Moment"];
        /** @description What went wrong. Of the receiver's reply, it quotes only the status code. */
        message: string;
    };
    DiscardCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "discard";
        card: Schemas["TypedCard"];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    DiscardDeclinedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "discard_declined";
        /** @description The player in turn passes up the discard. They draw from the stock once the others have said whether they want to buy it. */
        data: {
            seat: number;
            by: Schemas["By"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "discard_declined";
    };
    DiscardTakenEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "discard_taken";
        data: {
            seat: number;
            by: Schemas["By"];
            cards: Schemas["Cards"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "discard_taken";
    };
    DiscardedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "discarded";
        data: {
            seat: number;
            by: Schemas["By"];
            card: Schemas["Card"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "discarded";
    };
    Dispute: {
        id: string;
        at: Schemas["Moment"];
        game: string;
        /** @description With `hash`, it names the game's last event when the dispute was opened. */
        seq: number;
        hash: Schemas["Hash"];
        hand: number;
        /** @description The player who opened the dispute. Null if the operator did. */
        player: string | null;
        /** @description A person's own text. Never render it as markup. */
        claim: string;
        /** @description The evidence sent with the claim. Only its sender and the operator can see it. */
        evidence: Schemas["OwnEvidence"] | null;
        status: Schemas["JobStatus"];
        progress: number;
        report: Schemas["Report"] | null;
        /** @description The disputed hand. Null if the audit did not reach the end of that hand, or if the game's record gives you no seat. */
        record?: Schemas["HandRecord"] | null;
        refusals?: Schemas["Refusal"][];
        /** @description The cause, if `status` is `failed`. */
        error?: string;
        rulings: Schemas["Ruling"][];
    };
    DisputeList: {
        items: Schemas["Dispute"][];
        next: Schemas["NextCursor"];
    };
    /**
     * @example {
     *       "hand": 1,
     *       "claim": "The server would not take my discard."
     *     }
     */
    DisputeRequest: {
        hand: number;
        /** @description At most 2,000 characters. */
        claim: string;
        /** @description The receipts that you kept. With a genuine receipt you can dispute a game that the server has lost. */
        receipts?: Schemas["Receipt"][];
        evidence?: Schemas["EvidenceRequest"];
    };
    DrawStockCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "draw_stock";
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    /** @description Send this in place of a draw. You leave this hand, and score a fixed number of points. */
    DropCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "drop";
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    DroppedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "dropped";
        /** @description The seat leaves the hand and scores `points`. Its cards stay out of play. */
        data: {
            seat: number;
            by: Schemas["By"];
            points: number;
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "dropped";
    };
    /** @description What a ruling does to a game's result. The game's record never changes. */
    Effect: {
        /** @description `void`: the game counts for nobody. `forfeit`: it counts as if the side of `seat` had resigned at the end, and the best of the others wins. `stands`: it counts as played. */
        type: Schemas["EffectType"];
        /** @description Only in `forfeit`. */
        seat?: number;
    };
    EffectRequest: {
        type: Schemas["EffectType"];
        /** @description For `forfeit`: a seat of the side that forfeits. */
        seat?: number;
    };
    /** @enum {string} */
    EffectType: "void" | "forfeit" | "stands";
    /**
     * @description Places a joker on a run.
     * @enum {string}
     */
    End: "low" | "high";
    /** @enum {string} */
    Ending: "went_out" | "stock_empty" | "turn_limit" | "knock" | "declared" | "dropped" | "resigned" | "stopped";
    /** @description The Ed25519 signature, by `old`, of `rummy-endorsement/1:<old>:<new>`. */
    Endorsement: {
        old: string;
        new: string;
        signature: string;
    };
    EntropyRevealedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "entropy_revealed";
        data: {
            seat: number;
            entropy: Schemas["Hash"];
            signed?: Schemas["SignedMove"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "entropy_revealed";
    };
    EntryNumbers: number[];
    EntryRequest: {
        /** @description Needed for a private tournament, except by its director. */
        invite?: string | null;
        /** @description Where the game has partners: the others of your side. The entry stands once each of you has named all the others. */
        partners?: string[];
    };
    /** @description `hash` is the SHA-256 of the RFC 8785 form of `game`, `seq`, `last`, `at`, `type`, `data` and `prev`. That part is the same for every viewer. */
    Envelope: {
        game: string;
        /** @description From 1 with no gaps. */
        seq: number;
        /** @description The `seq` of the last event that the same request caused. */
        last: number;
        at: Schemas["Moment"];
        prev: Schemas["Hash"];
        hash: Schemas["Hash"];
        /** @description The event in plain words, with only what you may know. It is not hashed, and exports leave it out. */
        text?: string;
    };
    Event: Schemas["GameCreatedEvent"] | Schemas["SeatTakenEvent"] | Schemas["EntropyRevealedEvent"] | Schemas["SeatLeftEvent"] | Schemas["SeatFreedEvent"] | Schemas["GameCancelledEvent"] | Schemas["HandDealtEvent"] | Schemas["StockDrawnEvent"] | Schemas["CardTurnedEvent"] | Schemas["ArrangedEvent"] | Schemas["ForcedEvent"] | Schemas["DiscardTakenEvent"] | Schemas["MeldedEvent"] | Schemas["LaidOffEvent"] | Schemas["DiscardedEvent"] | Schemas["KnockedEvent"] | Schemas["BigGinShownEvent"] | Schemas["DeclaredEvent"] | Schemas["DroppedEvent"] | Schemas["PassedEvent"] | Schemas["DiscardDeclinedEvent"] | Schemas["BuyAskedEvent"] | Schemas["PartnerAskedEvent"] | Schemas["PartnerAnsweredEvent"] | Schemas["WentDownEvent"] | Schemas["JokerSwappedEvent"] | Schemas["JokerFreedEvent"] | Schemas["RedThreeLaidEvent"] | Schemas["FootTakenEvent"] | Schemas["ResignedEvent"] | Schemas["WentAwayEvent"] | Schemas["ReturnedEvent"] | Schemas["ClockRestartedEvent"] | Schemas["GameStoppedEvent"] | Schemas["StockReshuffledEvent"] | Schemas["HandEndedEvent"] | Schemas["GameEndedEvent"];
    EventList: {
        items: Schemas["Event"][];
        next: Schemas["NextCursor"];
    };
    EvidenceRequest: {
        /** @description What your own check found, in at most 500 characters each. If there is a finding, you can dispute a hand that has not been dealt or has not ended. */
        findings?: string[];
        /** @description Anything that supports the findings: what you asked for, signed and were shown. */
        kept?: Record<string, unknown>;
    };
    /** @description The command is refused as `stale_view` unless the game is at this `seq`. */
    ExpectedSeq: number;
    Export: {
        /** @enum {string} */
        format: "rummy-game/1" | "rummy-game/2";
        events: Schemas["Event"][];
        receipt: Schemas["Receipt"];
        /** @description Once the game has ended, unless the log cannot be used just now. The reply then has `Retry-After`. */
        log?: Schemas["LogProof"];
        /** @description The operator's rulings, if there are any. The last one counts. */
        rulings?: Schemas["ExportedRuling"][];
    };
    ExportedRuling: {
        at: Schemas["Moment"];
        effect: Schemas["Effect"];
    };
    Feed: {
        items: Schemas["Notice"][];
        /** @description The cursor to send as `after` in the next request. It is never null. */
        next: string;
    };
    FeedingLine: {
        giver: string;
        taker: string;
        /** @description Whether the taker played just after the giver. */
        order: Schemas["PlayingOrder"];
        hands: number;
        discards: number;
        /** @description The discards that were wild, or that made three of a kind or three in a row with the taker's cards. */
        fitted: number;
        taken: number;
        /** @description Null if there are too few hands. */
        rates: Schemas["FeedingRates"] | null;
        /** @description Whether the excess is more than chance explains. The test allows for the number of lines in this report. */
        unusual: boolean;
        /** @description The paths of the hands with the most feeding, at most one from a game. */
        links: string[];
    };
    /** @description Each rate says how many more discards in 100 fitted the taker's cards than if the giver had picked them at random. */
    FeedingRates: {
        /** @description The number of hands for which there was other play to compare with. */
        hands: number;
        between_them: number;
        giver_to_others: number;
        others_to_taker: number;
        among_others: number;
        /** @description `between_them` minus the highest of three baselines: `giver_to_others`, `others_to_taker`, and the sum of those two minus `among_others`. */
        excess: number;
        low: number;
        /** @description `low` to `high` is a cautious 95% interval for `excess`. */
        high: number;
    };
    FinalSheet: {
        /** @description Why the game ended, who won it, and why any better score did not. */
        ending: string;
        winners: Schemas["SeatNumbers"];
        /** @description Their `lines` are the bonuses for the game. */
        rows: Schemas["SheetRow"][];
    };
    /** @description `seq` is the event's place in the file, whatever number the event claims. */
    Finding: {
        seq: number;
        /** @enum {string} */
        code: "broken_chain" | "bad_receipt" | "contradicted_receipt" | "broken_commitment" | "wrong_deal" | "illegal_move" | "wrong_score" | "early_clock" | "bad_signature" | "bot_deviated" | "missing_game" | "bad_log";
        detail: string;
    };
    FiveHundredOptions: {
        /** @description The game ends when a score reaches this. Defaults to 500. */
        target?: number | null;
        /** @description The game ends after this many hands. Defaults to null. */
        hands?: number | null;
        /** @description Jokers to add, two for each pack at most. They are wild, and worth 15. Defaults to 0. */
        jokers?: number;
        /** @description A run may go on past the ace, as in Q-K-A-2. Defaults to false. */
        round_the_corner?: boolean;
    };
    FootTakenEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "foot_taken";
        /** @description The seat has played its last card, and its foot becomes its hand. */
        data: {
            seat: number;
        };
        /** @description Your own hand, if you have a seat. */
        private?: {
            cards: Schemas["Cards"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "foot_taken";
    };
    /** @description Makes the other seat use a card that extends one of its melds. */
    ForceCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "force";
        /** @description The card on offer, or in place of a discard one from your hand. */
        card: Schemas["TypedCard"];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    ForcedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "forced";
        /** @description The other seat must use `card`, which lies on top of the discard pile. */
        data: {
            seat: number;
            by: Schemas["By"];
            card: Schemas["Card"];
            /** @description Whether the card is thrown in place of a discard. Otherwise it was on offer already. */
            from_hand: boolean;
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "forced";
    };
    /** @description An event, and the table after it with every card face up. A client can draw it without knowing the rules. */
    Frame: {
        seq: number;
        at: Schemas["Moment"];
        type: string;
        seat: number | null;
        by: Schemas["By"] | null;
        text: string;
        /** @description The `text`, with only what the other seats could see. */
        public_text: string;
        view: Schemas["View"];
    };
    FrameList: {
        items: Schemas["Frame"][];
        next: Schemas["NextCursor"];
    };
    GameCancelledEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "game_cancelled";
        data: {
            /** @enum {string} */
            by: "host" | "clock" | "player" | "operator";
            /** @description If the table was full, the seats that left it or did not reveal in time. */
            withheld?: Schemas["SeatNumbers"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "game_cancelled";
    };
    GameCreatedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "game_created";
        data: {
            format: number;
            ruleset: Schemas["RulesetId"];
            revision: number;
            seats: number;
            options: Schemas["Options"];
            commitment: Schemas["Hash"];
            host: string;
            visibility: Schemas["Visibility"];
            turn_seconds: number | null;
            practice: Schemas["Practice"] | null;
            /** @description Left out when false. */
            hints?: boolean;
            /** @description Left out when false. */
            rated?: boolean;
            /** @description The player for whom each seat is reserved, from seat 0. Left out if no seat is reserved. */
            players?: (string | null)[];
            /** @description Only in a practice game made from a hand whose rules differ from those of a first hand. */
            played_as?: Schemas["PlayedAs"];
            /** @description Whether the revision only adds house rules or seats to an earlier one. Left out when false. A client that is older than this field stops here, and so cannot misjudge the game. */
            extended?: boolean;
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "game_created";
    };
    GameEndedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "game_ended";
        data: {
            /** @description The totals after the last hand, plus any bonuses for the game. */
            scores: Schemas["BySeat"];
            winners: Schemas["SeatNumbers"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "game_ended";
    };
    GameList: {
        items: Schemas["GameListing"][];
        next: Schemas["NextCursor"];
    };
    GameListing: {
        id: string;
        seq: number;
        created_at: Schemas["Moment"];
        status: Schemas["Status"];
        ruleset: Schemas["RulesetId"];
        options: Schemas["Options"];
        visibility: Schemas["Visibility"];
        practice: boolean;
        turn_seconds: number | null;
        host: string;
        rated: boolean;
        name: string | null;
        series: string | null;
        tournament: string | null;
        seats: Schemas["GameListingSeatsItem"][];
        to_act: Schemas["SeatNumbers"];
        to_reveal: Schemas["SeatNumbers"];
        deadline: Schemas["Moment"] | null;
        /** @description Reserved seats do not count as free. */
        free_seats: number;
        /** @description The players for whom a seat is reserved, and who have not taken it. */
        invited: string[];
        /** @description Whether a waiting table is not worth joining. It is a quick match at which nobody is present, or a table for named people, such as a rematch, that one of them has declined. */
        abandoned: boolean;
        /** @description The totals of finished hands. */
        scores: Schemas["BySeat"];
        winners: Schemas["SeatNumbers"];
        /** @description The effect of the operator's latest ruling. */
        ruled: Schemas["Effect"] | null;
        /** @description Who wins under `ruled`. */
        ruled_winners: Schemas["SeatNumbers"] | null;
    };
    GameListingSeatsItem: {
        seat: number;
        player: string | null;
        name: string | null;
        bot: Schemas["BotLevel"] | null;
        resigned: boolean;
        eliminated: boolean;
        /** @description Whether the seat was away when it resigned, as it is when the clock resigns it. */
        resigned_away: boolean;
    };
    /**
     * @example {
     *       "ruleset": "straight",
     *       "bots": [
     *         "medium",
     *         "medium",
     *         "medium"
     *       ]
     *     }
     */
    GameRequest: {
        name?: string | null;
        /** @description Groups a host's games. */
        series?: string | null;
        ruleset: Schemas["RulesetId"];
        /** @description Defaults to 4, or the nearest that the ruleset allows. */
        seats?: number;
        options?: Schemas["AskedOptions"];
        /** @description These take the last seats, in order. */
        bots?: Schemas["BotLevel"][];
        visibility?: Schemas["Visibility"];
        /** @description The time for a turn. When it runs out, a bot finishes that turn. Null means no clock. The default is 120 if `bots` leaves two or more seats open, and otherwise null. */
        turn_seconds?: number | null;
        practice?: Schemas["Practice"] | null;
        /** @description Allows hints although several people play. */
        hints?: boolean;
        /** @description A rated game has no hints and no practice deck, and only the operator can stop it. It must have seats for people on two sides. */
        rated?: boolean;
        /** @description Reserves seats, from seat 0. Give a player's id for each seat, or null to leave it open. Those players get an `invited` notice, and need no `invite`. */
        players?: (string | null)[];
    };
    GameRuling: {
        at: Schemas["Moment"];
        /**
         * @description A director's ruling counts only in the game's tournament, and is not the view's `ruled`.
         * @enum {string}
         */
        by: "director" | "operator";
        effect: Schemas["Effect"];
        /** @description Their own text. It is null except for the game's players, its host or director, and the operator. */
        note: string | null;
        /** @description The dispute that led to the operator's ruling, if any. It is shown only with `note`. */
        dispute: string | null;
        /** @description Who wins under `effect`. Only in the list of a finished game's rulings. */
        winners?: Schemas["SeatNumbers"];
    };
    GameRulingList: {
        items: Schemas["GameRuling"][];
        next: Schemas["NextCursor"];
    };
    /**
     * @example {
     *       "effect": {
     *         "type": "forfeit",
     *         "seat": 1
     *       },
     *       "note": "Seat 1 had help."
     *     }
     */
    GameRulingRequest: {
        effect: Schemas["EffectRequest"];
        /** @description At most 2,000 characters. It cannot be erased, so leave out names. */
        note: string;
    };
    GameStoppedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "game_stopped";
        /** @description The hand ends with no score, and the game with no winners. */
        data: {
            by: Schemas["Stopper"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "game_stopped";
    };
    GinOptions: {
        /** @description The game ends when a score reaches this. Defaults to 100. */
        target?: number | null;
        /** @description The game ends after this many hands. Defaults to null. */
        hands?: number | null;
        /** @description The most deadwood with which one may knock. Defaults to 10. */
        knock_limit?: number;
        /** @description The upcard's value is the limit for knocking, and an ace allows only gin. A spade counts double. Defaults to false. */
        oklahoma?: boolean;
        /** @description For a knock with no deadwood. Defaults to 25. */
        gin_bonus?: number;
        /** @description For a defender who is as low as the knocker. Defaults to 25. */
        undercut_bonus?: number;
        /** @description Added at the end, for each hand won. Defaults to 0. */
        box_bonus?: number;
        /** @description Added for the winner, and doubled if the loser won no hand. Defaults to 0. */
        game_bonus?: number;
        /** @description For a knock with all eleven cards in melds, in place of the bonus for gin. Defaults to null. */
        big_gin_bonus?: number | null;
    };
    GoDownCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "go_down";
        melds: Schemas["TypedCards"][];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    GoDownPlay: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "go_down";
        melds: Schemas["TypedCards"][];
    };
    HandAndFootOptions: {
        /** @description The game ends after this many hands. Defaults to 4. */
        hands?: number | null;
        /** @description The game ends when a score reaches this. Defaults to null. */
        target?: number | null;
        /** @description Books with no wild card that going out needs. Defaults to 2. */
        clean_books?: number;
        /** @description Books with a wild card that going out needs. Defaults to 2. */
        dirty_books?: number;
        /** @description A meld's natural cards need only outnumber its wild ones. Defaults to false. */
        three_wilds?: boolean;
        /** @description A player must ask their partner before going out. Only with partners. Defaults to false. */
        ask_partner?: boolean;
    };
    HandDealtEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "hand_dealt";
        data: {
            hand: number;
            dealer: number;
            /** @description Null in rulesets that turn up no card. */
            upcard: Schemas["Card"] | null;
            /** @description 0 for a seat that is eliminated. */
            card_counts: Schemas["BySeat"];
            stock_count: number;
            next: Schemas["Next"];
            /** @description In rulesets that have one: the card after the upcard, which is shown and set aside. */
            cut?: Schemas["Card"];
            /** @description Cards that were turned but could not be the upcard. They lie under it, and are listed in the order in which they were turned. */
            covered?: Schemas["Cards"];
            /** @description In rulesets that have a foot: the cards dealt face down to each seat, after the hands. */
            foot_count?: number;
            /** @description Only where seats play as partners. */
            sides?: Schemas["SeatNumbers"][];
            /** @description The ranks of each suit, in pack order. Left out when the pack has the usual thirteen. */
            ranks?: string;
        };
        /** @description Your own hand, if you have a seat. */
        private?: {
            cards: Schemas["Cards"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "hand_dealt";
    };
    HandEndedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "hand_ended";
        data: {
            hand: number;
            reason: Schemas["Ending"];
            cards_left: Schemas["Cards"][];
            points: Schemas["BySeat"];
            scores: Schemas["BySeat"];
            seed: Schemas["Hash"];
            next: Schemas["Next"];
            /** @description Each seat's cards. Only in rulesets where melds are held in the hand and decide the score. */
            showdown?: Schemas["Shown"][];
            /** @description The seats that this hand puts out of the game. */
            eliminated?: Schemas["SeatNumbers"];
            /** @description Each seat's foot, in rulesets that have one. A foot that was picked up is empty. */
            feet_left?: Schemas["Cards"][];
            /** @description Only in rulesets with books or canastas. */
            bonuses?: Schemas["Bonus"][];
            /** @description The seats that this hand would have eliminated, and that stay in. `scores` gives each of them the highest total of those who were left. */
            rejoined?: Schemas["SeatNumbers"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "hand_ended";
    };
    HandList: {
        items: Schemas["HandRecord"][];
        next: Schemas["NextCursor"];
    };
    HandRecord: {
        hand: number;
        deal: Schemas["HandRecordDeal"];
        moves: Schemas["ToldEvent"][];
        reason: Schemas["Ending"];
        /** @description Each seat's lines add up to its `points`. */
        score_sheet: Schemas["ScoreLine"][];
        points: Schemas["BySeat"];
        scores: Schemas["BySeat"];
        /** @description The seats whose score was lowered to the highest of those left, so that they stay in. */
        rejoined: Schemas["SeatNumbers"];
        /** @description The same points, laid out for people. A dispute from an earlier release has none. */
        sheet?: Schemas["ScoreSheet"];
    };
    HandRecordDeal: {
        seq: number;
        dealer: number;
        hands: Schemas["Cards"][];
        upcard: Schemas["Card"] | null;
        stock: Schemas["Cards"];
        seed: Schemas["Hash"];
        cut: Schemas["Card"] | null;
        covered: Schemas["Cards"];
        feet: Schemas["Cards"][];
    };
    Hash: string;
    Health: {
        /** @constant */
        status: "ok";
    };
    /**
     * @example {
     *       "command": {
     *         "type": "discard",
     *         "card": "KC"
     *       },
     *       "reason": "KC fits nothing and would cost 10.",
     *       "text": "Discard KC. It fits nothing and would cost 10."
     *     }
     */
    Hint: {
        command: Schemas["Command"];
        reason: string;
        /** @description The move and the reason together, to show to a player. */
        text: string;
    };
    IndianOptions: {
        /** @description A player whose total reaches this is out of the game. Defaults to 101. */
        target?: number | null;
        /** @description The game ends after this many hands. Defaults to null. */
        hands?: number | null;
        /** @description For leaving a hand before one's first draw. Defaults to 20. */
        first_drop?: number;
        /** @description For leaving it later. Defaults to 40. */
        middle_drop?: number;
        /** @description How often a player who would be out stays in, at the highest total of those left. Defaults to 0. */
        rejoins?: number;
    };
    /** @enum {string} */
    JobStatus: "queued" | "running" | "done" | "failed";
    JokerFreedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "joker_freed";
        /** @description `cards` were given for the joker. The meld or lay-off that uses it follows. */
        data: {
            seat: number;
            by: Schemas["By"];
            meld: number;
            cards: Schemas["Cards"];
            result: Schemas["Cards"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "joker_freed";
    };
    JokerSwappedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "joker_swapped";
        data: {
            seat: number;
            by: Schemas["By"];
            meld: number;
            card: Schemas["Card"];
            result: Schemas["Cards"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "joker_swapped";
    };
    KalookiOptions: {
        /** @description A player whose total reaches this is out of the game. Defaults to 151. */
        target?: number | null;
        /** @description The game ends after this many hands. Defaults to null. */
        hands?: number | null;
        /** @description The least that one's first melds must be worth together. Defaults to 40. */
        first_meld?: number;
        /** @description How often a player who would be out stays in, at the highest total of those left. Defaults to 0. */
        rejoins?: number;
    };
    Key: {
        key: Schemas["Hash"];
        current: boolean;
        /** @description Only if the server retired this key because the store may have lost events that it signed. */
        lost_history_at?: Schemas["Moment"];
        /** @description The earlier key that made `endorsement`. */
        endorsed_by?: Schemas["Hash"];
        /** @description The Ed25519 signature, by `endorsed_by`, of `rummy-endorsement/1:<endorsed_by>:<key>`. If you trust that key, and it is not withdrawn, you can trust this one. Keep it with your receipts. */
        endorsement?: string;
    };
    KeyList: {
        items: Schemas["Key"][];
        next: Schemas["NextCursor"];
        /** @description The keys that were stolen. Trust nothing that they have signed or endorsed. */
        withdrawn: Schemas["Hash"][];
    };
    KnockCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "knock";
        /** @description Required, except for Big Gin. */
        card?: Schemas["TypedCard"];
        melds?: Schemas["TypedCards"][];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    KnockOptions: {
        /** @description The game ends after this many hands. Defaults to 5. */
        hands?: number | null;
        /** @description The game ends when a score reaches this. Defaults to null. */
        target?: number | null;
        /** @description Nobody may knock in their first turn of a hand. Defaults to false. */
        first_round?: boolean;
    };
    KnockedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "knocked";
        data: {
            seat: number;
            by: Schemas["By"];
            card: Schemas["Card"];
            melds: Schemas["Melds"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "knocked";
    };
    LaidOffEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "laid_off";
        data: {
            seat: number;
            by: Schemas["By"];
            meld: number;
            cards: Schemas["Cards"];
            kind: Schemas["MeldKind"];
            result: Schemas["Cards"];
            points: number;
            /** @description What each card of `result` plays as. Present only if the meld has a wild card that is not a joker, or if a joker's place in a run cannot be counted along the usual thirteen ranks. */
            stands_for?: string[];
            /** @description Present only if a joker could have gone on either end. */
            end?: Schemas["End"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "laid_off";
    };
    LayOffCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "lay_off";
        /** @description The meld's `id`. */
        meld: number;
        cards: Schemas["TypedCards"];
        end?: Schemas["End"];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    LayOffPlay: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "lay_off";
        /** @description The meld's `id`. */
        meld: number;
        cards: Schemas["TypedCards"];
        end?: Schemas["End"];
    };
    Leader: {
        player: string;
        name: string | null;
        rating: Schemas["Rating"];
    };
    LeaderList: {
        items: Schemas["Leader"][];
        next: Schemas["NextCursor"];
    };
    /** @description Shows that a game has an entry in the public log. */
    LogProof: {
        /** @description The entry's place in the log, from 0. */
        index: number;
        /** @description The inclusion proof of RFC 6962, in base64, from the leaf upwards. */
        proof: string[];
        /** @description The signed note whose root the proof leads to. */
        checkpoint: string;
    };
    LuckLine: {
        measure: Schemas["LuckMeasure"];
        text: string;
        seen: number;
        /** @description What a fair shuffle gives on average, in the very same hands. */
        expected: number;
        low: number;
        /** @description A fair shuffle gives from `low` to `high` about 95 times in 100. */
        high: number;
        /** @description Whether the result is further from `expected` than chance explains. The test allows for the report having several measures. */
        unusual: boolean;
    };
    /** @enum {string} */
    LuckMeasure: "pairs" | "near_runs" | "threes" | "wilds" | "fitting_draws";
    LuckReport: {
        games: number;
        hands: number;
        /** @description The number of cards drawn from the stock. */
        draws: number;
        measures: Schemas["LuckLine"][];
        verdict: Schemas["LuckVerdict"];
        conclusion: string;
        caveat: string;
    };
    /** @enum {string} */
    LuckVerdict: "too_few_hands" | "ordinary" | "unlucky" | "lucky" | "mixed";
    /** @description A decision, judged only on what the seat knew when it made it. */
    Mark: {
        seq: number;
        hand: number;
        text: string;
        played: Schemas["Command"];
        better: Schemas["Command"];
        /** @description The hard bot's rough estimate of what the decision cost. It is used to rank the marks. */
        cost: number;
        /** @description What was played, what was better and why, in a player's words. */
        reason: string;
        /** @description About how many points the decision cost on average, relative to the other seats. Null if that is unknown. */
        points: number | null;
        /** @description The `reason` for any other reader. It names the seat, and never says "you". */
        public_reason: string;
    };
    MatchRequest: {
        ruleset: Schemas["RulesetId"];
        /** @description If left out, a table of any size will do. */
        seats?: number;
    };
    Me: {
        id: string;
        /** @description Null once erased. */
        name: string | null;
        /** @description Whether a recovery code can bring you back. */
        has_recovery: boolean;
        /** @description Present only if the player is suspended. They can then only read and erase. */
        suspended?: boolean;
    };
    MeldCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "meld";
        cards: Schemas["TypedCards"];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    /** @enum {string} */
    MeldKind: "set" | "run";
    MeldPlay: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "meld";
        cards: Schemas["TypedCards"];
    };
    MeldedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "melded";
        data: {
            seat: number;
            by: Schemas["By"];
            meld: number;
            cards: Schemas["Cards"];
            kind: Schemas["MeldKind"];
            result: Schemas["Cards"];
            points: number;
            /** @description What each card of `result` plays as. Present only if the meld has a wild card that is not a joker, or if a joker's place in a run cannot be counted along the usual thirteen ranks. */
            stands_for?: string[];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "melded";
    };
    Melds: Schemas["Cards"][];
    /**
     * @description UTC, to the millisecond. Hashed as written.
     * @example 2026-03-01T10:15:00.123Z
     */
    Moment: string;
    NewShare: {
        id: string;
        /** @description The secret to pass as `?share=`. It is shown only in this reply. */
        share: string;
    };
    NewToken: {
        /** @description The token's id, which is used to revoke it. */
        id: string;
        /** @description The token. It is shown only in this reply. */
        token: string;
    };
    /** @description What the table waits for after this event. The seats that must act are not always the seat whose turn it is. */
    Next: {
        turn: number | null;
        phase: Schemas["Phase"] | null;
        to_act: Schemas["SeatNumbers"];
    };
    /** @description Send it as `cursor` for the next page. Null on the last. */
    NextCursor: string | null;
    /** @description A notice may come twice, and one that is out of date may be dropped. A notice that still applies is never lost. */
    Notice: {
        /**
         * @description `your_turn` comes once for a whole turn or offer, so play until `legal` is empty. `game_ended` is also sent for a cancelled table, and to a host who has no seat. After `game_ruled`, read the game's rulings. Only a tournament's director gets `round_ended` and `dispute_opened`.
         * @enum {string}
         */
        type: "invited" | "reveal_due" | "your_turn" | "away" | "game_ended" | "dispute_ruled" | "game_ruled" | "tournament_ended" | "round_ended" | "dispute_opened";
        /** @description Whom the notice is for. For a host or a director, this may be an app's own id. */
        player: string;
        /** @description In `tournament_ended` and `round_ended`, this and `seq` are the tournament's. */
        game: string;
        /** @description The game's last event when the notice was made. */
        seq: number;
        deadline: Schemas["Moment"] | null;
        /** @description Only in a notice about a tournament or one of its games. */
        tournament?: string;
        /** @description Only in `dispute_opened` and `dispute_ruled`. */
        dispute?: string;
        /** @description Only in `round_ended`. */
        round?: number;
        /** @description Only in an app's notices: its own id for the user. Null if the notice is for the app itself, or the player has been erased. */
        external_id?: string | null;
    };
    /**
     * @description `GET /v1/rulesets` gives each ruleset's options.
     * @example {
     *       "target": 500
     *     }
     */
    Options: {
        [key: string]: number | boolean | null;
    };
    /** @description What a player's own check found. It is the player's word: the audit does not judge it. */
    OwnEvidence: {
        /** @description A person's own text. Never render it as markup. */
        findings: string[];
        /** @description Whatever their client kept: what it asked for, signed and was shown. */
        kept: {
            [key: string]: unknown;
        };
    };
    Partner: {
        player: string;
        games: number;
        /** @description The mean number of games with each of the player's other partners. Null if there are no others. */
        usual_games: number | null;
        feeding: Schemas["FeedingLine"][];
    };
    PartnerAnsweredEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "partner_answered";
        data: {
            seat: number;
            by: Schemas["By"];
            allow: boolean;
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "partner_answered";
    };
    PartnerAskedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "partner_asked";
        /** @description The seat asks whether it may go out. Its clock stands still until the answer. */
        data: {
            seat: number;
            by: Schemas["By"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "partner_asked";
    };
    PartnersReport: {
        games: number;
        people_met: number;
        /** @description The 20 people whom the player met most often, starting with the most met. */
        partners: Schemas["Partner"][];
        verdict: Schemas["PartnersVerdict"];
        conclusion: string;
        caveat: string;
    };
    /** @enum {string} */
    PartnersVerdict: "too_few_hands" | "ordinary" | "unusual";
    PassCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "pass";
        /** @description In a buy, the offer that this answers, as `legal` gives it. If another is open by then, or none, the command is refused as `stale_view`. */
        offer?: number;
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    PassedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "passed";
        data: {
            seat: number;
            by: Schemas["By"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "passed";
    };
    /** @enum {string} */
    Permission: "not_asked" | "asked" | "given" | "refused";
    /**
     * @description `offer` is the opening of gin. In `buy` and `ask`, seats other than `turn` must act. In `turned` the seat has turned up the card on offer, and in `forced` it must use that card.
     * @enum {string}
     */
    Phase: "draw" | "play" | "offer" | "buy" | "ask" | "turned" | "forced";
    Play: Schemas["MeldPlay"] | Schemas["LayOffPlay"];
    PlayOnTaking: Schemas["MeldPlay"] | Schemas["LayOffPlay"] | Schemas["GoDownPlay"];
    /** @description Hand 1 is played as if it were this hand of an earlier game. That sets its contract, its number of cards and the minimum for a first meld. Later hands go on from there. */
    PlayedAs: {
        hand: number;
        /** @description Each seat's total before that hand. These totals only decide the minimum for a first meld. */
        scores: number[];
    };
    Player: {
        id: string;
        /** @description Null once erased. */
        name: string | null;
        /** @description Present only if the player is suspended. They can then only read and erase. */
        suspended?: boolean;
    };
    PlayerList: {
        items: Schemas["Player"][];
        next: Schemas["NextCursor"];
    };
    /**
     * @example {
     *       "name": "Ada"
     *     }
     */
    PlayerName: {
        /** @description 1 to 64 characters once trimmed, with no control characters. */
        name: string;
    };
    PlayerWithToken: {
        id: string;
        /** @description Null once erased. */
        name: string | null;
        token: string;
        /** @description Present only if the player is suspended. They can then only read and erase. */
        suspended?: boolean;
    };
    /** @enum {string} */
    PlayingOrder: "next" | "later";
    Plays: {
        /** @description The game's last event when these commands were worked out. */
        seq: number;
        /** @description At most 20. */
        commands: Schemas["Command"][];
        /** @description If `commands` is empty, the reason in a player's words. */
        reason: string | null;
    };
    /** @description Stacked decks. Every view shows them, and such a game is always private. */
    Practice: {
        /** @description The first dealer. If left out, one is drawn at random. */
        dealer?: number;
        /** @description Deck `k` stacks hand `k + 1`. Its cards go on top, and the rest of the pack lies below in starting order. Later hands are shuffled. */
        decks?: Schemas["TypedCards"][];
        from?: Schemas["PracticeSource"];
    };
    /** @description A finished hand of a game that you may see. Hand 1 of the new game gets its deck and dealer. If the ruleset is the same, `seats` and `options` default to those of that game. This appears only in requests: the new game shows `dealer` and `decks` instead. */
    PracticeSource: {
        game: string;
        hand: number;
    };
    /** @description A well-known way to play. */
    Preset: {
        name: string;
        /** @description Send these when you create the game. */
        options: Schemas["Options"];
    };
    /**
     * @description RFC 9457. Branch on `code`, and show `detail` to the player as plain text.
     * @example {
     *       "type": "about:blank",
     *       "title": "Conflict",
     *       "status": 409,
     *       "code": "wrong_phase",
     *       "detail": "Draw a card first."
     *     }
     */
    Problem: {
        type: string;
        title: string;
        status: number;
        /** @enum {string} */
        code: "malformed_request" | "unauthorized" | "forbidden" | "not_seated" | "not_found" | "method_not_allowed" | "stale_view" | "not_your_turn" | "wrong_phase" | "game_not_playing" | "game_full" | "already_seated" | "hand_in_progress" | "quota_reached" | "not_ready" | "last_token" | "game_damaged" | "too_large" | "invalid_request" | "idempotency_key_reused" | "bad_signature" | "card_not_held" | "invalid_meld" | "invalid_declaration" | "invalid_lay_off" | "discard_must_be_played" | "cannot_discard_taken_card" | "stock_empty" | "not_in_ruleset" | "too_much_deadwood" | "contract_not_met" | "rate_limited" | "internal_error" | "store_unavailable" | "too_new";
        detail: string;
    };
    /** @description A player has named partners. The entry stands once they have all named each other. */
    Proposal: {
        player: string;
        name: string | null;
        partners: string[];
    };
    /** @description For one ruleset, from rated games in which at least two people sat. */
    Rating: {
        /** @description `mu` minus three times `sigma`, to two decimals. A new player starts from 0. */
        value: number;
        /** @description The estimate of the player's skill. */
        mu: number;
        /** @description The uncertainty of that estimate. */
        sigma: number;
        games: number;
        /** @description The figure to show people: 1500 + 40 times `value`, rounded. */
        display: number;
        /** @description True until the rating rests on five games and three different opponents. */
        provisional: boolean;
    };
    /** @description The Ed25519 signature, by `key`, of `rummy-receipt/1:<game>:<seq>:<hash>`. Keep it: a later history that contradicts it proves a rewrite. */
    Receipt: {
        game: string;
        seq: number;
        hash: Schemas["Hash"];
        key: Schemas["Hash"];
        signature: string;
        /** @description Never in a reply. A client adds those that lead to `key`, from `GET /v1/keys`, so that the receipt counts in a dispute even if its key is no longer listed. */
        endorsements?: Schemas["Endorsement"][];
    };
    /**
     * @example {
     *       "ruleset": "straight",
     *       "played": 12,
     *       "won": 4,
     *       "resigned": 1,
     *       "rating": null
     *     }
     */
    RecordLine: {
        ruleset: Schemas["RulesetId"];
        played: number;
        /** @description Shared wins count. */
        won: number;
        resigned: number;
        /** @description Null until their first rated game against a person. */
        rating: Schemas["Rating"] | null;
    };
    RecordList: {
        items: Schemas["RecordLine"][];
        next: Schemas["NextCursor"];
    };
    Recovered: {
        id: string;
        name: string | null;
        /** @description A new token. It is shown only in this reply. */
        token: string;
        box: string;
        /** @description The public key. Check that the seed in `box` gives it. */
        key: string;
    };
    RecoveringRequest: {
        /** @description To tell your devices apart. */
        label?: string | null;
        lookup: string;
        /** @description Revokes all the player's other tokens. The code goes on working. */
        revoke_others?: boolean;
    };
    /**
     * @example {
     *       "lookup": "1e08e3b0a732d1946a87769abd5a9941e2b4bc9a66308b002de5b8da375e6a32",
     *       "box": "dff456d24d8e934bd08edf3031293faf0f3dad0f0457ffaf1282f5432c00b6e3",
     *       "key": "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8"
     *     }
     */
    RecoveryRequest: {
        /** @description The HMAC-SHA256 of `rummy-recovery/1:lookup`, keyed with the code's 26 upper-case symbols. */
        lookup: string;
        /** @description Your key's seed, XOR the same HMAC of `rummy-recovery/1:key`. Use each code only once. */
        box: string;
        /** @description Your public key. */
        key: string;
    };
    RedThreeLaidEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "red_three_laid";
        /** @description The dealer lays it out for the seat's side. If it is `replaced`, the seat gets the stock's top card. */
        data: {
            seat: number;
            card: Schemas["Card"];
            replaced: boolean;
            next: Schemas["Next"];
        };
        /** @description Only for the seat that drew. */
        private?: {
            card: Schemas["Card"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "red_three_laid";
    };
    Refusal: {
        at: Schemas["Moment"];
        seat: number;
        hand: number;
        /** @description The game's last event at the time. */
        seq: number;
        /** @description The command as it was sent. If it was very long, only its `type` is kept. */
        command: Record<string, unknown>;
        code: string;
        detail: string;
    };
    RefusalList: {
        items: Schemas["Refusal"][];
        next: Schemas["NextCursor"];
    };
    Replay: {
        id: string;
        game: string;
        expires_at: Schemas["Moment"];
        status: Schemas["JobStatus"];
        progress: number;
        report: Schemas["Report"] | null;
        /** @description The hands that were checked to their end. Each has frames. */
        hands?: Schemas["ReplayHand"][];
        /** @description A finished hand that has a fault, up to that fault. Ask for its frames with `hand`. */
        cut_short?: Schemas["ReplayHand"];
        review?: Schemas["Review"] | null;
        /** @description The cause, if `status` is `failed`. */
        error?: string;
    };
    ReplayHand: {
        hand: number;
        first_seq: number;
        last_seq: number;
        points: Schemas["BySeat"];
        scores: Schemas["BySeat"];
        /** @description The seats whose score was lowered to the highest of those left, so that they stay in. */
        rejoined: Schemas["SeatNumbers"];
        /** @description Left out of a hand that was cut short. */
        sheet?: Schemas["ScoreSheet"];
    };
    /** @description Either `game` or `export`. */
    ReplayRequest: {
        game?: string;
        /** @description An export file. */
        export?: Record<string, unknown>;
        /** @description A seat to review. The replay marks its costliest decisions. */
        review?: number;
    };
    Report: {
        game: string;
        /**
         * @description `unauthenticated`: nothing is wrong, but no trusted key signed the last event. `incomplete`: nothing is wrong, but the file stops before a trusted receipt, or has `unchecked_bots`.
         * @enum {string}
         */
        verdict: "sound" | "faulty" | "unauthenticated" | "incomplete";
        /** @description Earliest first. */
        findings: Schemas["Finding"][];
        /** @description The `seq` that ended the last checked hand. */
        verified_through: number;
        complete: boolean;
        stacked: boolean;
        /** @description The seats for which the deals are proved fair. Only a signed seat can be one. */
        fair_for: Schemas["SeatNumbers"];
        seats_with_entropy: Schemas["SeatNumbers"];
        seats_without_entropy: Schemas["SeatNumbers"];
        /** @description The trusted key that signed the last event. */
        key: string | null;
        receipts: Schemas["CheckedReceipt"][];
        /** @description The bots that made moves but that this release cannot run again. Show them beside the verdict. */
        unchecked_bots: Schemas["BotRevision"][];
        unchecked: string[];
        answers: Schemas["Answer"][];
        /** @description The game's index in the public log. Null if the export has no proof of that, or no trusted key signed its checkpoint. */
        logged: number | null;
        /** @description The operator's rulings, of which the last counts. They are the operator's word, and have no part in the verdict. */
        rulings: Schemas["ExportedRuling"][];
    };
    RescueRequest: {
        /** @description To tell your devices apart. */
        label?: string | null;
        /** @description Revokes all the player's other tokens, and their recovery code. Use it if somebody else has got into the account. */
        revoke_others?: boolean;
    };
    ResignCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "resign";
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    ResignedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "resigned";
        data: {
            seat: number;
            by: Schemas["By"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "resigned";
    };
    /** @description Takes back a seat that is away. It can be sent at any time. */
    ReturnCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "return";
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    ReturnedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "returned";
        data: {
            seat: number;
            by: Schemas["By"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "returned";
    };
    /** @description For a seat in the view's `to_reveal`. */
    RevealCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "reveal";
        /** @description The entropy from which you made your `seal`. */
        entropy: Schemas["Hash"];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    Review: {
        seat: number;
        /** @description At most five. In the order played. */
        marks: Schemas["Mark"][];
    };
    RuledGame: {
        game: string;
        /** @description The latest. */
        effect: Schemas["Effect"];
        /** @description Whose seat a forfeit names. Null for a bot's seat, and for the other effects. */
        player: string | null;
    };
    Ruleset: {
        id: Schemas["RulesetId"];
        name: string;
        /** @description That of a game with the default seats and options. */
        revision: number;
        /** @description The rules in brief. */
        summary: string;
        seats: Schemas["RulesetSeats"];
        /** @description The options that every game of this ruleset states. */
        options: {
            [key: string]: Schemas["RulesetOption"];
        };
        /** @description Options that a later revision adds. They are sent in `options` like the others. A game states them only if it needs that revision, which older clients cannot check. */
        more_options: {
            [key: string]: Schemas["RulesetOption"];
        };
        presets: Schemas["Preset"][];
    };
    /** @enum {string} */
    RulesetId: "straight" | "basic" | "knock" | "five_hundred" | "contract" | "gin" | "indian" | "kalooki" | "canasta" | "hand_and_foot" | "conquian";
    RulesetList: {
        items: Schemas["Ruleset"][];
        next: Schemas["NextCursor"];
    };
    RulesetOption: {
        /** @enum {string} */
        type: "integer" | "boolean";
        /** @description A short name for a form. */
        label: string;
        /** @description In a player's words. */
        description: string;
        default: number | boolean | null;
        minimum?: number;
        maximum?: number;
        /** @description What a number counts, in the plural: `points`, `hands`, `seconds`. */
        unit?: string;
        /** @description What null means, such as `No limit`. Present only if the option may be null. */
        if_null?: string;
    };
    RulesetSeats: {
        minimum: number;
        maximum: number;
        default: number;
        /** @description The allowed numbers of seats. Some between `minimum` and `maximum` may be missing. */
        allowed: number[];
        /** @description The numbers of seats at which alternate seats play as partners. */
        partners: number[];
    };
    Ruling: {
        at: Schemas["Moment"];
        outcome: Schemas["RulingOutcome"];
        note: string;
        effect?: Schemas["Effect"];
        /**
         * @description A director's effect counts only in their tournament.
         * @enum {string}
         */
        by: "director" | "operator";
    };
    /** @enum {string} */
    RulingOutcome: "upheld" | "rejected";
    RulingRequest: {
        outcome: Schemas["RulingOutcome"];
        /** @description At most 2,000 characters. */
        note: string;
        /** @description What the ruling does to the game's result. Without one, any earlier effect stays. */
        effect?: Schemas["EffectRequest"] | null;
    };
    /**
     * @example {
     *       "seq": 12,
     *       "seat": 0,
     *       "points": 7,
     *       "reason": "tabled",
     *       "card": "7H",
     *       "text": "Seat 0 gets +7 for playing 7H."
     *     }
     */
    ScoreLine: {
        seq: number;
        seat: number;
        points: number;
        /** @enum {string} */
        reason: "tabled" | "collected" | "held" | "deadwood" | "gin" | "big_gin" | "undercut" | "rummy" | "spade" | "dropped" | "most" | "not_drawn" | "least" | "clean" | "dirty" | "red_three" | "went_out" | "concealed" | "carried";
        /** @description Null for points that belong to no card, such as a bonus. */
        card: Schemas["Card"] | null;
        text: string;
    };
    ScoreSheet: {
        /** @description Who ended the hand and how, and whom it put out of the game. */
        ending: string;
        wilds: Schemas["Cards"];
        rows: Schemas["SheetRow"][];
        /** @description Only for the last hand of a game. It gives the result as played, without any ruling. */
        final: Schemas["FinalSheet"] | null;
    };
    /** @description A free seat has neither `player` nor `bot`. */
    Seat: {
        seat: number;
        player: string | null;
        /** @description A person's own text. Never render it as markup. */
        name: string | null;
        bot: Schemas["BotLevel"] | null;
        /** @description The public key of a signed seat. */
        key: Schemas["Hash"] | null;
        /** @description The player who is invited to this seat, until the first deal. */
        reserved_for: string | null;
        /** @description Whether the clock ended two of this seat's turns in a row. A bot plays the seat until its player sends `return`. */
        away: boolean;
        /** @description Whether the seat has left this hand, in rulesets that allow that. */
        dropped: boolean;
        /** @description Whether the seat's score has put it out of the game, in rulesets that eliminate players. */
        eliminated: boolean;
        /** @description How many more times the seat may stay in when a hand would eliminate it. */
        rejoins_left: number;
        resigned: boolean;
        card_count: number;
        /** @description Cards that everyone saw this seat take, and that it still holds. */
        picked_up: Schemas["Cards"];
        /** @description Whether the seat has gone down in this hand, in rulesets that have `go_down`. */
        down: boolean;
        /** @description Discards bought in this hand. */
        buys: number;
        /** @description The total from finished hands. Once the game is over, it includes any bonuses for the game. */
        score: number;
        /** @description The points that the seat's side has earned so far in the current hand. */
        hand_points: number;
        /** @description The least that the first melds of the seat's side must still be worth. Null once the side is down, or if the ruleset has no minimum. */
        first_meld: number | null;
        /** @description The red threes that the seat has laid out. */
        red_threes: Schemas["Cards"];
        /** @description The number of cards in the seat's foot, until it is picked up. */
        foot_count: number;
        /** @description What a rated game has done to this player's `display`, with any ruling. It can come a moment after the end. Null if the game does not count. */
        rating_change: number | null;
        /** @description Only with all cards face up. */
        cards?: Schemas["Cards"];
        /** @description Only with all cards face up, in rulesets that have one. */
        foot?: Schemas["Cards"];
    };
    SeatFreedEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "seat_freed";
        /** @description The seat's player or bot is removed, or its reservation ends. */
        data: {
            seat: number;
            /**
             * @description `player` means that the player declined an invitation. `clock` means that the player had gone from a quick match.
             * @enum {string}
             */
            by: "host" | "clock" | "player";
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "seat_freed";
    };
    SeatLeftEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "seat_left";
        data: {
            seat: number;
            player: string;
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "seat_left";
    };
    SeatNumbers: number[];
    /**
     * @example {
     *       "key": "ea4a6c63e29c520abef5507b132ec5f9954776aebebe7b92421eea691446d22c",
     *       "seal": "db7d3fd1328ae7116cc09cc2eb71ca9063c13f9ddff7c6ab6e1099dc9072fcb3"
     *     }
     */
    SeatRequest: {
        /** @description Needed for a private game, except by its host. */
        invite?: string | null;
        /** @description For a plain seat: random digits that are mixed into every shuffle. The operator sees them at once, so they prove nothing. For a proof, send `key` and `seal` instead. */
        entropy?: string;
        /** @description For a signed seat: your Ed25519 public key. Each of your commands must then be `signed`. */
        key?: string;
        /** @description Sent with `key`. It is the SHA-256 of `rummy-seal/1:<game>:<key>:<entropy>`, where `entropy` is 32 fresh random bytes in hex. Keep the entropy secret until you `reveal` it. */
        seal?: string;
        bot?: Schemas["BotLevel"];
        /** @description Which free seat to take, in games with partners only. Otherwise you get the lowest free seat. */
        seat?: number;
    };
    SeatTakenEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "seat_taken";
        data: {
            seat: number;
            player: string | null;
            bot: Schemas["BotLevel"] | null;
            entropy: string;
            /** @description The public key of a signed seat. */
            key?: string;
            /** @description The hash that a signed seat's entropy must match when it is revealed. */
            seal?: string;
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "seat_taken";
    };
    Share: {
        id: string;
        by: string;
        created_at: Schemas["Moment"];
    };
    ShareList: {
        items: Schemas["Share"][];
        next: Schemas["NextCursor"];
    };
    SheetCards: {
        label: string;
        cards: Schemas["Cards"];
        /** @description What each of `cards` is worth. Empty where that played no part. */
        values: number[];
    };
    SheetLine: {
        label: string;
        points: number;
        cards: Schemas["Cards"];
        /** @description What each of `cards` is worth. They add up to `points`, but for its sign. */
        values: number[];
        /** @description The arithmetic that gives `points`, where no cards do. */
        working: string;
    };
    /** @description One side's score. */
    SheetRow: {
        seats: Schemas["SeatNumbers"];
        before: number;
        /** @description They add up to `points`. Each doubling, half, cap, minimum and bonus has its own. */
        lines: Schemas["SheetLine"][];
        points: number;
        /** @description `before` plus `points`, unless the seat has rejoined. */
        score: number;
        /** @description For each of `seats`, a word on why it is out of the game, or an empty string. */
        notes: string[];
        /** @description The melds that were held in the hand. They have labels only where their kind matters. */
        melds: Schemas["SheetCards"][];
        /** @description The side's other cards that are in none of its `lines`. */
        unscored: Schemas["SheetCards"][];
    };
    /** @description One hand, laid open at the end. */
    Shown: {
        melds: Schemas["Melds"];
        laid_off: Schemas["Cards"];
        deadwood: Schemas["Cards"];
        /** @description The points that the deadwood counts, or 0 for a seat that dropped. It is left out after a knock, where the cards count their face value. */
        count?: number;
    };
    /** @description Needed with each command of a signed seat, except `resign`. */
    Signed: {
        /** @description The last event that you saw, which is the `seq` of your view. */
        seq: number;
        /** @description Your seat's signature, in hex, of `rummy-move/1:<game>:<seat>:<seq>:<hash>:<command>`. `hash` is the hash of event `seq`. `command` is this body in RFC 8785 form, without `signed` and `expected_seq`. */
        signature: string;
    };
    /** @description A player's signature of `rummy-move/1:<game>:<seat>:<seq>:<hash>:<command>`. */
    SignedMove: {
        /** @description The last event that the player saw. */
        seq: number;
        /** @description The body as it was sent, without `signed` and `expected_seq`. */
        command: {
            [key: string]: unknown;
        };
        signature: string;
    };
    Standings: {
        /** @description False if `players` leaves out private games that you may not see. It is then not the table of the series. Ask the host for a share. */
        complete: boolean;
        /** @description Whether fewer points are better. Null if the rulesets of the games that are counted differ in that, or there is no such game. */
        lowest_wins: boolean | null;
        /** @description Most wins first, then best points, and then fewest games. Points are passed over while `lowest_wins` is null. */
        players: Schemas["StandingsLine"][];
        /** @description Oldest first. Only games that you may see, even with a share. */
        stopped: Schemas["StoppedGame"][];
        /** @description The games that the operator has ruled on, oldest first. Only those that you may see. */
        ruled: Schemas["RuledGame"][];
    };
    StandingsLine: {
        player: string;
        name: string | null;
        games: number;
        /** @description Shared wins count. */
        wins: number;
        /** @description The sum of the player's final scores. In some rulesets a lower sum is better. */
        points: number;
    };
    /** @enum {string} */
    Status: "waiting" | "playing" | "finished" | "cancelled";
    StockDrawnEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "stock_drawn";
        data: {
            seat: number;
            by: Schemas["By"];
            next: Schemas["Next"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
        /** @description Only for the seat that drew. */
        private?: {
            card: Schemas["Card"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "stock_drawn";
    };
    StockReshuffledEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "stock_reshuffled";
        data: {
            stock_count: number;
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "stock_reshuffled";
    };
    StoppedGame: {
        game: string;
        by: Schemas["Stopper"];
        /** @description True for a rated game that all its people deserted, which counts as a loss for them, and for one that a ruling has made a forfeit. */
        counted: boolean;
    };
    /** @enum {string} */
    Stopper: "host" | "operator" | "clock";
    StraightOptions: {
        /** @description The game ends at this score, or at its negative. Defaults to 500. */
        target?: number | null;
        /** @description The game ends after this many hands. Defaults to null. */
        hands?: number | null;
        /** @description The top discard may be taken for a lay-off. Defaults to true. */
        take_for_lay_off?: boolean;
    };
    /** @description Send `card` where the rules let you keep the joker. Otherwise send `cards` and `play`. */
    SwapJokerCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "swap_joker";
        /** @description The meld's `id`. */
        meld: number;
        card?: Schemas["TypedCard"];
        cards?: Schemas["TypedCards"];
        /** @description Uses the joker at once. */
        play?: Schemas["Play"];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    TableMeld: {
        /** @description From 1. An `arrange` numbers all the melds afresh. */
        id: number;
        kind: Schemas["MeldKind"];
        cards: Schemas["Cards"];
        /** @description The seat that laid it. */
        owner: number;
        /** @description For each card, the seat that put it there. */
        laid_by: Schemas["SeatNumbers"];
        /** @description What each card plays as. A natural card plays as itself. A wild card plays as a card in a run, and as a rank in a set. */
        stands_for: string[];
        /** @description Only once the meld has the seven cards of a book or a canasta, in rulesets that have those. It is `dirty` if it has a wild card. */
        book: ("clean" | "dirty") | null;
    };
    /** @description `name` and `series` are free text, of at most 64 characters each. They are not part of the game's events, and null erases them. */
    TableWords: {
        name?: string | null;
        /** @description Groups a host's games. */
        series?: string | null;
    };
    TakeDiscardCommand: {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "take_discard";
        /** @description Defaults to 1. */
        count?: number;
        /** @description Plays the taken card at once. Required where the rules say that it must be. */
        play?: Schemas["PlayOnTaking"];
        signed?: Schemas["Signed"];
        expected_seq?: Schemas["ExpectedSeq"];
    };
    Ticket: {
        ticket: string;
        expires_at: Schemas["Moment"];
    };
    Token: {
        id: string;
        /** @description A person's own text. Never render it as markup. */
        label: string | null;
        /** @description Null if the time was not recorded. */
        created_at: Schemas["Moment"] | null;
        /** @description Whether this is the token that you called with. */
        current: boolean;
    };
    TokenList: {
        items: Schemas["Token"][];
        next: Schemas["NextCursor"];
    };
    TokenRequest: {
        /** @description To tell your devices apart. */
        label?: string | null;
    };
    ToldEvent: {
        seq: number;
        at: Schemas["Moment"];
        type: string;
        seat: number | null;
        by: Schemas["By"] | null;
        text: string;
    };
    Tournament: {
        id: string;
        /** @description The last event that this view includes. */
        seq: number;
        created_at: Schemas["Moment"];
        status: Schemas["TournamentStatus"];
        /** @description `clock` means that it had fewer than two entries at `starts_at`. */
        cancelled_by: ("director" | "operator" | "clock") | null;
        /** @description The director's own text. Never render it as markup. */
        name: string | null;
        director: string;
        director_name: string | null;
        format: Schemas["TournamentFormat"];
        /** @description The revision of the pairing code. */
        revision: number;
        game: Schemas["TournamentGameTerms"];
        visibility: Schemas["Visibility"];
        starts_at: Schemas["Moment"] | null;
        show_seconds: number;
        break_seconds: number | null;
        most_entries: number;
        takes_entries: boolean;
        /** @description The latest round that has been paired, or 0. */
        round: number;
        /** @description How many rounds there will be, where that is known. */
        last_round: number | null;
        /** @description When the clock starts the next round. Null during a round, or if the director must. */
        next_round_at: Schemas["Moment"] | null;
        entries: Schemas["TournamentEntry"][];
        proposals: Schemas["Proposal"][];
        rounds: Schemas["TournamentRound"][];
        /** @description The best first. */
        standings: Schemas["TournamentStanding"][];
        /** @description The entry that won alone, once the tournament has finished. */
        champion: number | null;
        you: Schemas["YouInATournament"];
        receipt: Schemas["Receipt"];
        /** @description Only in the director's view of a private tournament. Whoever has it may watch and enter. */
        invite?: string;
    };
    TournamentEntry: {
        entry: number;
        players: string[];
        /** @description People's own text. Never render it as markup. */
        names: (string | null)[];
        /** @description From 1, for the best. Null before the start, and for an entry that left before it. */
        seed: number | null;
        /** @description Who withdrew it, if anybody has. */
        withdrawn: ("player" | "director" | "operator" | "forfeits") | null;
    };
    /** @description It is hashed as a game's event is. `game` holds `tournament:` and the tournament's id. */
    TournamentEvent: {
        game: string;
        seq: number;
        /** @description The `seq` of the last event that the same request caused. */
        last: number;
        at: Schemas["Moment"];
        /** @enum {string} */
        type: "tournament_created" | "partners_named" | "entered" | "entry_withdrawn" | "entry_reinstated" | "tournament_started" | "round_paired" | "game_set" | "table_missed" | "game_recorded" | "stop_ordered" | "game_ruled" | "game_dropped" | "table_scored" | "round_ended" | "tournament_finished" | "tournament_cancelled";
        data: unknown;
        prev: Schemas["Hash"];
        hash: Schemas["Hash"];
    };
    TournamentEventList: {
        items: Schemas["TournamentEvent"][];
        next: Schemas["NextCursor"];
    };
    /** @enum {string} */
    TournamentFormat: "swiss" | "round_robin" | "knockout";
    TournamentGame: {
        id: string;
        /** @description In the order of the game's sides. Bots take the sides that are left. */
        entries: Schemas["EntryNumbers"];
        /**
         * @description `open` until the tournament has recorded how it ended.
         * @enum {string}
         */
        status: "open" | "played" | "cancelled" | "stopped" | "deserted";
        playoff: boolean;
        /** @description Whether it can never count again. */
        replaced: boolean;
        /** @description The effect of the latest ruling. */
        ruled: Schemas["Effect"] | null;
        ruled_by: ("director" | "operator") | null;
        /** @description If it was cancelled, the entries that did not sit, left, withdrew or withheld a reveal. */
        absent: Schemas["EntryNumbers"];
        /** @description Whether the director ordered it to be stopped. It may have been played out even so. */
        stop_ordered: boolean;
    };
    /** @description The settings of every game, as for a table. */
    TournamentGameRequest: {
        ruleset: Schemas["RulesetId"];
        /** @description Defaults as for a table, except that `round_robin` gets two sides. */
        seats?: number;
        options?: Schemas["AskedOptions"];
        /** @description There is always a clock. The default is 60. */
        turn_seconds?: number;
        rated?: boolean;
    };
    /** @description The settings of every game in the tournament. */
    TournamentGameTerms: {
        ruleset: Schemas["RulesetId"];
        revision: number;
        seats: number;
        options: Schemas["Options"];
        turn_seconds: number;
        rated: boolean;
        /** @description The seats of each side. An entry fills one side. */
        sides: Schemas["SeatNumbers"][];
    };
    TournamentListing: {
        id: string;
        created_at: Schemas["Moment"];
        status: Schemas["TournamentStatus"];
        /** @description The director's own text. Never render it as markup. */
        name: string | null;
        director: string;
        director_name: string | null;
        format: Schemas["TournamentFormat"];
        game: Schemas["TournamentGameTerms"];
        visibility: Schemas["Visibility"];
        starts_at: Schemas["Moment"] | null;
        round: number;
        entry_count: number;
        most_entries: number;
    };
    TournamentListingList: {
        items: Schemas["TournamentListing"][];
        next: Schemas["NextCursor"];
    };
    TournamentName: {
        /** @description At most 64 characters. Null erases it. */
        name: string | null;
    };
    /**
     * @example {
     *       "format": "swiss",
     *       "rounds": 3,
     *       "game": {
     *         "ruleset": "straight"
     *       }
     *     }
     */
    TournamentRequest: {
        /** @description `round_robin` needs tables of two sides. */
        format: Schemas["TournamentFormat"];
        game: Schemas["TournamentGameRequest"];
        /** @description `swiss` needs it, and no other format takes it. */
        rounds?: number | null;
        /** @description At most 64 characters. It is not part of the record. */
        name?: string | null;
        /** @description The default is `private`. */
        visibility?: Schemas["Visibility"];
        /** @description An ISO 8601 time. The default time zone is UTC. If there are not two entries by then, the tournament is cancelled. Null, the default, waits for the director. */
        starts_at?: string | null;
        /** @description The time to sit down at a new table: up to a day, or one turn's time if that is longer. The default is 120. */
        show_seconds?: number;
        /** @description The time between rounds. The default is 30. Null waits for the director. */
        break_seconds?: number | null;
        /** @description The default is the most allowed: 31 for `round_robin`, and otherwise 1,000. */
        most_entries?: number;
    };
    TournamentRound: {
        tables: Schemas["TournamentTable"][];
        byes: Schemas["EntryNumbers"];
        ended_at: Schemas["Moment"] | null;
    };
    TournamentRuling: {
        at: Schemas["Moment"];
        game: string;
        /** @enum {string} */
        by: "director" | "operator";
        effect: Schemas["Effect"];
        /** @description The director's own text. It is null except for the game's players, the director and the operator. The operator's notes are with the game's own rulings. */
        note: string | null;
    };
    TournamentRulingList: {
        items: Schemas["TournamentRuling"][];
        next: Schemas["NextCursor"];
    };
    /** @description The standings go by these fields in turn: `reached`, `points`, `opponents`, the fewest `forfeits`, and `margin`. Entries that are level in all of them share a rank. */
    TournamentStanding: {
        entry: number;
        players: string[];
        /** @description People's own text. Never render it as markup. */
        names: (string | null)[];
        rank: number;
        points: number;
        /** @description For each round, the mean `points` of the table's other entries, added up. A bye or an unplayed win adds the entry's own. */
        opponents: number;
        forfeits: number;
        /** @description For each game, the entry's score less the best other entry's, added up. Higher is better in every ruleset. */
        margin: number;
        /** @description In `knockout`, the round that the entry has reached. The champion's is one past the last. */
        reached: number | null;
    };
    TournamentStandingList: {
        items: Schemas["TournamentStanding"][];
        next: Schemas["NextCursor"];
    };
    /** @enum {string} */
    TournamentStatus: "open" | "playing" | "finished" | "cancelled";
    TournamentTable: {
        /** @description The latest game that was set for it. Null if a withdrawal left it none to play. */
        game: string | null;
        entries: Schemas["EntryNumbers"];
        /** @description For each of `entries`. Null until the table ends. */
        points: number[] | null;
        forfeits: Schemas["EntryNumbers"];
        /** @description Only in `knockout`. At the last table, it is the champion. */
        goes_on: Schemas["EntryNumbers"];
        /** @description Oldest first. A table has more than one after a no-show, a void game or a tie. */
        games: Schemas["TournamentGame"][];
        /** @description Whether a stopped or void game has been replaced here. That happens only once. */
        was_set_again: boolean;
    };
    /**
     * @description A card as people type it. `7h`, `10H` and `7♥` are all read.
     * @example 7H
     */
    TypedCard: string;
    TypedCards: Schemas["TypedCard"][];
    View: {
        id: string;
        /** @description The last event that this view includes. */
        seq: number;
        status: Schemas["Status"];
        /** @description The format of the game's record. Only format 2 has signed seats. */
        format: number;
        ruleset: Schemas["RulesetId"];
        revision: number;
        options: Schemas["Options"];
        practice: Schemas["Practice"] | null;
        commitment: Schemas["Hash"];
        visibility: Schemas["Visibility"];
        /** @description The player, app or tournament that set the table, or `server` for a quick match. */
        host: string;
        rated: boolean;
        turn_seconds: number | null;
        /** @description Whether a seat may ask for a hint. */
        hints: boolean;
        /** @description From 1. It is 0 before the first deal. */
        hand: number;
        /** @description What a seat must do in this hand to be rid of its cards, in a player's words. */
        goal: string;
        /** @description The `type` of each move that these rules have. */
        commands: string[];
        /** @description What must be laid down in this hand, in rulesets that have contracts. */
        contract: Schemas["Contract"] | null;
        /** @description The least that your first melds must be worth together, in rulesets that ask for one. A spectator gets it only if it is the same for every seat. */
        first_meld: number | null;
        /** @description The most deadwood with which one may knock in this hand, where there is a limit. */
        knock_limit: number | null;
        /** @description What this hand is worth to its winner, in rulesets where the cards do not decide that. */
        stake: number | null;
        /** @description Whether this hand's points count double, as they do in Oklahoma gin after a spade upcard. */
        doubled: boolean;
        /** @description The card that was set aside to say what is wild in this hand, in rulesets that have one. */
        cut: Schemas["Card"] | null;
        dealer: number | null;
        turn: number | null;
        to_act: Schemas["SeatNumbers"];
        /** @description Once the table is full, the signed seats that have yet to send `reveal`. */
        to_reveal: Schemas["SeatNumbers"];
        phase: Schemas["Phase"] | null;
        /** @description When the clock will move for the seats that must act, or stop waiting for the seats that must reveal. */
        deadline: Schemas["Moment"] | null;
        /** @description When a table that is still waiting will be cancelled. */
        expires_at: Schemas["Moment"] | null;
        seats: Schemas["Seat"][];
        /** @description The seats that score and win together. Without partners, each is a side of its own. */
        sides: Schemas["SeatNumbers"][];
        lowest_wins: boolean;
        /** @description The cards that are wild now. */
        wilds: Schemas["Cards"];
        stock_count: number;
        /** @description Bottom to top. */
        discard_pile: Schemas["Cards"];
        /** @description The card that `arrange` must use, in rulesets that have that. It is the top of the pile. */
        on_offer: Schemas["Card"] | null;
        /** @description Whether the seat in turn may go out, where it must `ask` its partner. */
        permission: Schemas["Permission"] | null;
        /** @description Whether more than the top card of the discard pile can be taken. If so, show the whole pile. */
        pile_is_spread: boolean;
        /** @description Whether you need two natural cards in your hand to take the discard pile. For a spectator it is true only if that holds for every seat. */
        pile_is_frozen: boolean;
        /** @description Whether these rules keep the discard pile frozen, whatever it holds. */
        pile_is_always_frozen: boolean;
        /** @description How many cards you would get, in rulesets where the discard pile is taken whole or in a block. */
        pile_take_count: number | null;
        /** @description The most that `pile_take_count` can be, in rulesets where the pile is taken in a block. */
        pile_take_limit: number | null;
        /** @description Whether a side plays only on its own melds, and builds them into books. */
        melds_belong_to_sides: boolean;
        /** @description What the players call a meld of seven cards, if `melds_belong_to_sides`. */
        book_name: string | null;
        melds: Schemas["TableMeld"][];
        /** @description Null for a spectator. */
        you: Schemas["You"] | null;
        /** @description It can be empty in a finished game, so test `status` for the end. */
        winners: Schemas["SeatNumbers"];
        stopped_by: Schemas["Stopper"] | null;
        /** @description The game waits while all its people are away. This is when it will be stopped if none returns. */
        stops_at: Schemas["Moment"] | null;
        /** @description The effect of the operator's latest ruling. It is no part of the record, which gives `winners`. */
        ruled: Schemas["Effect"] | null;
        /** @description Who wins under `ruled`. */
        ruled_winners: Schemas["SeatNumbers"] | null;
        /** @description The host's own text. Never render it as markup. */
        name: string | null;
        /** @description The host's own text, shared by games that belong together. */
        series: string | null;
        /** @description The id of the next table, once a player has asked for one. */
        rematch: string | null;
        /** @description The id of the tournament that the game is part of. */
        tournament: string | null;
        /** @description Only in the host's view. */
        invite?: string;
        /** @description Top first. Only with all cards face up. */
        stock?: Schemas["Cards"];
        receipt?: Schemas["Receipt"];
    };
    /**
     * @description `private`: for the host, the seats and the operator, and for whoever has the invite while it waits. `public`: anyone may watch and any player may sit.
     * @enum {string}
     */
    Visibility: "private" | "public";
    Webhook: {
        app: string;
        url: string;
        /** @description `off` after the receiver answered 410, until the next `PUT`. `paused` after a restore, until the operator resumes webhooks. */
        status: Schemas["WebhookStatus"];
        /** @description How many notices wait to be delivered. */
        pending: number;
        /** @description The age of the oldest of them, or 0. */
        behind_seconds: number;
        last_delivered_at: Schemas["Moment"] | null;
        /** @description It stays after later deliveries succeed, so compare its time with `last_delivered_at`. */
        last_error: Schemas["DeliveryError"] | null;
    };
    WebhookList: {
        items: Schemas["Webhook"][];
        next: Schemas["NextCursor"];
    };
    WebhookRemoval: {
        /** @description False if there was none. */
        removed: boolean;
    };
    /**
     * @example {
     *       "url": "https://club.example/rummy"
     *     }
     */
    WebhookRequest: {
        /** @description An `https` URL of at most 2,000 characters, whose host has public addresses only. */
        url: string;
        /** @description Makes a new secret. The old one also signs each delivery for a day. */
        rotate?: boolean;
    };
    /** @enum {string} */
    WebhookStatus: "on" | "off" | "paused";
    WebhookWithSecret: {
        app: string;
        url: string;
        /** @description `off` after the receiver answered 410, until the next `PUT`. `paused` after a restore, until the operator resumes webhooks. */
        status: Schemas["WebhookStatus"];
        /** @description How many notices wait to be delivered. */
        pending: number;
        /** @description The age of the oldest of them, or 0. */
        behind_seconds: number;
        last_delivered_at: Schemas["Moment"] | null;
        /** @description It stays after later deliveries succeed, so compare its time with `last_delivered_at`. */
        last_error: Schemas["DeliveryError"] | null;
        /** @description It starts with `whsec_`. Only a `PUT` shows it. */
        secret: string;
    };
    WentAwayEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "went_away";
        /** @description The clock has ended two of the seat's turns in a row. The game no longer waits for that seat. */
        data: {
            seat: number;
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "went_away";
    };
    WentDownEvent: Schemas["Envelope"] & {
        /** @constant */
        type: "went_down";
        /** @description The seat goes down. A `melded` event follows for each meld. */
        data: {
            seat: number;
            by: Schemas["By"];
            melds: Schemas["Melds"];
            /** @description Only in the first event that a signed command caused. */
            signed?: Schemas["SignedMove"];
            /** @description Only in the first event of a move that a bot chose. */
            bot?: Schemas["BotRevision"];
        };
    } & {
        /**
         * @description discriminator enum property added by openapi-typescript
         * @enum {string}
         */
        type: "went_down";
    };
    You: {
        seat: number;
        cards: Schemas["Cards"];
        /** @description Every command that you may send now, except `resign`. It is empty unless you must act. While you are away it holds only `return`. */
        legal: Schemas["Command"][];
        /** @description False if `legal` is shortened, for example to one way of going down and to lay-offs of single cards. Other commands may then be allowed too. */
        legal_is_complete: boolean;
        /** @description Your best melds, in rulesets where melds are held in the hand. Otherwise null. */
        melds: Schemas["Melds"] | null;
        /** @description The count of all your cards that are not in `melds`, including any that you have yet to discard. In rulesets where hands are declared, `melds` lists only the melds that keep their cards out of this count. */
        deadwood: number | null;
        /** @description For each card that you may discard now, the `deadwood` that it would leave. Null wherever `deadwood` is. */
        deadwood_without: {
            [key: string]: number;
        } | null;
        /** @description What a `drop` would cost you now, in rulesets that allow one. */
        drop_points: number | null;
    };
    YouInATournament: {
        /** @description Your latest entry, even if it has been withdrawn. */
        entry: number | null;
        /** @description The game at which you should now sit or play. */
        game: string | null;
        /** @description Whether you may start rounds and cancel the tournament. */
        directs: boolean;
        /** @description Whether you may rule, stop games and remove entries. */
        may_rule: boolean;
    };
}
