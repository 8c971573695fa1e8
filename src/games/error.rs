//! Why a request about a game is refused. Each message names the value at fault and what would be accepted.

use actix_web::http::StatusCode;
use gomoku_rules::{IllegalMove, Size, referee::Refusal};

use super::{MAX_CHALLENGES, MAX_OFFERS};
use crate::{
    db,
    events::TooManyStreams,
    http::{
        ApiError,
        code::{self, Code},
        idempotency::KEY_REUSED,
    },
    players::{
        self, Name,
        error::{GUESTS_DISABLED, INVALID_TOKEN, NOT_YOUR_SEAT, TOKEN_REQUIRED},
    },
    shares::workers,
};

pub const GAME_NOT_FOUND: Code =
    Code::new(StatusCode::NOT_FOUND, "game_not_found", "no game has this id");
pub const POINT_OCCUPIED: Code =
    Code::new(StatusCode::CONFLICT, "point_occupied", "the point holds a stone");
pub const NOT_YOUR_TURN: Code =
    Code::new(StatusCode::CONFLICT, "not_your_turn", "it is the other side's turn");
pub const GAME_OVER: Code =
    Code::new(StatusCode::CONFLICT, "game_over", "the game is finished or aborted");
pub const GAME_NOT_STARTED: Code =
    Code::new(StatusCode::CONFLICT, "game_not_started", "the game is waiting for a player");
pub const NOTHING_TO_UNDO: Code =
    Code::new(StatusCode::CONFLICT, "nothing_to_undo", "too few moves can be taken back");
pub const VERSION_CONFLICT: Code =
    Code::new(StatusCode::CONFLICT, "version_conflict", "the game has changed; load it again");
pub const GAME_NOT_OVER: Code =
    Code::new(StatusCode::CONFLICT, "game_not_over", "the game has not ended");
pub const RATED_GAME: Code =
    Code::new(StatusCode::CONFLICT, "rated_game", "a rated game does not allow this");
pub const TOURNAMENT_GAME: Code =
    Code::new(StatusCode::CONFLICT, "tournament_game", "a tournament's game does not allow this");
pub const ARCHIVED_GAME: Code =
    Code::new(StatusCode::CONFLICT, "archived_game", "an archive's game is not played on");
pub const NOT_DELETABLE: Code =
    Code::new(StatusCode::CONFLICT, "not_deletable", "the game was not imported with a token");
pub const TOO_LATE_TO_ABORT: Code =
    Code::new(StatusCode::CONFLICT, "too_late_to_abort", "both sides have moved");
pub const SEAT_TAKEN: Code = Code::new(StatusCode::CONFLICT, "seat_taken", "no seat is open");
pub const NO_OFFER: Code = Code::new(StatusCode::CONFLICT, "no_offer", "there is no open offer");
pub const TOO_MANY_OFFERS: Code = Code::new(
    StatusCode::CONFLICT,
    "too_many_offers",
    "the seat has made three offers in this turn",
);
pub const TOO_MANY_CHALLENGES: Code = Code::new(
    StatusCode::CONFLICT,
    "too_many_challenges",
    "the challenger has 20 challenges open to this player",
);
pub const OFFER_MISMATCH: Code =
    Code::new(StatusCode::CONFLICT, "offer_mismatch", "the other side has offered something else");
pub const WRONG_OPENING_STEP: Code =
    Code::new(StatusCode::CONFLICT, "wrong_opening_step", "the opening calls for something else");
pub const POINT_OUT_OF_RANGE: Code =
    Code::new(StatusCode::UNPROCESSABLE_ENTITY, "point_out_of_range", "the point is off the board");
pub const FORBIDDEN_POINT: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "forbidden_point",
    "renju forbids the point to black",
);
pub const PASS_NOT_ALLOWED: Code = Code::new(
    StatusCode::CONFLICT,
    "pass_not_allowed",
    "a pass is only for renju, once six stones are down",
);
pub const OUTSIDE_ZONE: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "outside_zone",
    "the opening wants this stone elsewhere",
);
pub const COUNT_OUT_OF_RANGE: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "count_out_of_range",
    "the opening does not allow this count",
);
pub const WRONG_POINT_COUNT: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "wrong_point_count",
    "the opening calls for another number of points",
);
pub const SYMMETRIC_POINTS: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "symmetric_points",
    "two proposed points are the same, or make the same shape",
);
pub const NOT_PROPOSED: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "not_proposed",
    "the point is not one of those proposed",
);

/// What any command on a game can answer.
pub const COMMAND: &[Code] = &[
    TOKEN_REQUIRED,
    INVALID_TOKEN,
    NOT_YOUR_SEAT,
    GUESTS_DISABLED,
    GAME_NOT_FOUND,
    VERSION_CONFLICT,
    code::IDEMPOTENCY_KEY_REUSED,
];

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] Refusal),
    #[error("{0}")]
    Invalid(String),
    #[error("{what} is off the board; rows and columns are whole numbers from 1 to {size}")]
    OffBoard { what: String, size: Size },
    #[error("there is no game {0:?}; use the id that POST /games gave")]
    NotFound(String),
    #[error("the game is at version {current}, not {given}; load it and decide again")]
    StaleVersion { given: i64, current: i64 },
    #[error("the game has {current} moves, not {given}; load it and decide again")]
    StalePly { given: usize, current: usize },
    #[error("a seat may make {MAX_OFFERS} offers in a turn; wait for the next move")]
    TooManyOffers,
    #[error(
        "{MAX_CHALLENGES} challenges are open between these players; abort one, or wait for an answer"
    )]
    TooManyChallenges,
    #[error(
        "you have your share of the pages that are waiting to be read; read those, or ask for fewer games"
    )]
    TooManyPages,
    #[error("another request changed the game first; load it and decide again")]
    LostRace,
    #[error("{KEY_REUSED}")]
    KeyReused,
    #[error("the game is not over; ask for {0} once it has ended")]
    GameNotOver(&'static str),
    #[error("a rated game {0}")]
    RatedGame(&'static str),
    #[error("a tournament's game {0}")]
    TournamentGame(&'static str),
    #[error("an archive's game is not played on; export it, and send it to POST /games/import")]
    ArchivedGame,
    #[error("only a game that was imported with a token can be deleted")]
    NotDeletable,
    #[error("no such seat is open in this game; look for one with GET /games?status=waiting")]
    SeatTaken,
    #[error("{0} has a seat in this game already; another player must join")]
    AlreadySeated(Name),
    #[error("{0}")]
    Internal(&'static str),
    #[error(transparent)]
    Players(#[from] players::Error),
    #[error(transparent)]
    Workers(#[from] workers::Error),
    #[error(transparent)]
    Streams(#[from] TooManyStreams),
    #[error(transparent)]
    Database(#[from] db::Error),
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Rules(refusal) => refusal_code(refusal),
            Error::Invalid(_) => code::INVALID_REQUEST,
            Error::OffBoard { .. } => POINT_OUT_OF_RANGE,
            Error::NotFound(_) => GAME_NOT_FOUND,
            Error::TooManyPages => code::BUSY,
            Error::TooManyOffers => TOO_MANY_OFFERS,
            Error::TooManyChallenges => TOO_MANY_CHALLENGES,
            Error::StaleVersion { .. } | Error::StalePly { .. } | Error::LostRace => {
                VERSION_CONFLICT
            }
            Error::KeyReused => code::IDEMPOTENCY_KEY_REUSED,
            Error::GameNotOver(_) => GAME_NOT_OVER,
            Error::RatedGame(_) => RATED_GAME,
            Error::TournamentGame(_) => TOURNAMENT_GAME,
            Error::ArchivedGame => ARCHIVED_GAME,
            Error::NotDeletable => NOT_DELETABLE,
            Error::SeatTaken | Error::AlreadySeated(_) => SEAT_TAKEN,
            Error::Internal(_) => code::INTERNAL_ERROR,
            Error::Players(error) => return error.into(),
            Error::Workers(error) => return error.into(),
            Error::Streams(error) => return error.into(),
            Error::Database(error) => return error.into(),
        };
        Self::new(code, error)
    }
}

impl Error {
    pub fn invalid(cause: impl std::fmt::Display) -> Self {
        Self::Invalid(cause.to_string())
    }
}

const fn refusal_code(refusal: Refusal) -> Code {
    match refusal {
        Refusal::NotStarted => GAME_NOT_STARTED,
        Refusal::Over | Refusal::Illegal(IllegalMove::Decided) => GAME_OVER,
        Refusal::NotYourTurn => NOT_YOUR_TURN,
        Refusal::Illegal(IllegalMove::OffBoard(..)) => POINT_OUT_OF_RANGE,
        Refusal::Illegal(IllegalMove::Occupied(..)) => POINT_OCCUPIED,
        Refusal::Illegal(IllegalMove::Forbidden(..)) => FORBIDDEN_POINT,
        Refusal::OpeningUnderway(_) | Refusal::NoChoiceDue => WRONG_OPENING_STEP,
        Refusal::NothingToUndo { .. } => NOTHING_TO_UNDO,
        Refusal::TooLateToAbort => TOO_LATE_TO_ABORT,
        Refusal::NoOffer => NO_OFFER,
        Refusal::OfferMismatch(_) => OFFER_MISMATCH,
        Refusal::IllegalPass(_) => PASS_NOT_ALLOWED,
        Refusal::OutsideZone { .. } => OUTSIDE_ZONE,
        Refusal::CountOutOfRange { .. } => COUNT_OUT_OF_RANGE,
        Refusal::TooManyPoints | Refusal::WrongPointCount { .. } => WRONG_POINT_COUNT,
        Refusal::RepeatedPoint(_) | Refusal::SymmetricPoints(..) => SYMMETRIC_POINTS,
        Refusal::NotProposed(..) => NOT_PROPOSED,
        _ => code::INVALID_REQUEST,
    }
}
