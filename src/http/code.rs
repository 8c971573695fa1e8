//! Every error code, with its status and what it means.

use actix_web::http::StatusCode;

macro_rules! codes {
    ($($status:ident { $($variant:ident $name:literal $meaning:literal,)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Code { $($($variant,)*)* }

        impl Code {
            pub const fn status(self) -> StatusCode {
                match self { $($(Self::$variant => StatusCode::$status,)*)* }
            }

            pub const fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            pub const fn meaning(self) -> &'static str {
                match self { $($(Self::$variant => $meaning,)*)* }
            }
        }
    };
}

codes! {
    BAD_REQUEST {
        MalformedJson "malformed_json" "the body is not JSON, or is nested too deeply",
    }
    UNAUTHORIZED {
        TokenRequired "token_required" "only a registered player's token can do this",
        InvalidToken "invalid_token" "the token is unknown or has been replaced",
    }
    FORBIDDEN {
        NotYourSeat "not_your_seat" "the caller may not act for that player",
        GuestsDisabled "guests_disabled" "the server seats only registered players",
    }
    NOT_FOUND {
        GameNotFound "game_not_found" "no game has this id",
        PlayerNotFound "player_not_found" "no player has this name",
        RouteNotFound "route_not_found" "there is no such route",
    }
    METHOD_NOT_ALLOWED {
        MethodNotAllowed "method_not_allowed" "the route takes other methods",
    }
    REQUEST_TIMEOUT {
        RequestTimeout "request_timeout" "the body did not arrive in time",
    }
    CONFLICT {
        PointOccupied "point_occupied" "the point holds a stone",
        NotYourTurn "not_your_turn" "it is the other side's turn",
        GameOver "game_over" "the game is finished or aborted",
        GameNotStarted "game_not_started" "the game is waiting for a player",
        NothingToUndo "nothing_to_undo" "too few moves can be taken back",
        VersionConflict "version_conflict" "the game has changed; load it again",
        NameTaken "name_taken" "a guest or a registered player has this name",
        GameNotOver "game_not_over" "the game has not ended",
        RatedGame "rated_game" "a rated game does not allow this",
        TooLateToAbort "too_late_to_abort" "both sides have moved",
        SeatTaken "seat_taken" "no seat is open",
        NoOffer "no_offer" "there is no open offer",
        OfferMismatch "offer_mismatch" "the other side has offered something else",
        WrongOpeningStep "wrong_opening_step" "the swap2 opening calls for something else",
    }
    PAYLOAD_TOO_LARGE {
        TooLarge "too_large" "the body is over the limit",
    }
    UNPROCESSABLE_ENTITY {
        InvalidRequest "invalid_request" "a field or parameter is unknown or has a bad value",
        PointOutOfRange "point_out_of_range" "the point is off the board",
        ForbiddenPoint "forbidden_point" "renju forbids the point to black",
        InvalidRecord "invalid_record" "the file is broken, ambiguous or of no known format",
        SeveralGames "several_games" "the file holds several games; pick one with `game`",
        NotExportable "not_exportable" "the format cannot hold this game",
        IdempotencyKeyReused "idempotency_key_reused" "the key was used with another body",
    }
    TOO_MANY_REQUESTS {
        RateLimited "rate_limited" "the client is over its request rate",
    }
    INTERNAL_SERVER_ERROR {
        Internal "internal_error" "a fault in the service, or damage to its data",
    }
    SERVICE_UNAVAILABLE {
        Busy "busy" "a queue is full or the database is unavailable; try again",
    }
}
