use actix_web::http::StatusCode;

use super::MAX_UNFINISHED;
use crate::{
    db,
    events::TooManyStreams,
    games,
    http::{
        ApiError,
        code::{self, Code},
        idempotency::KEY_REUSED,
    },
    players::{self, Name},
    shares::workers,
};

pub const TOURNAMENT_NOT_FOUND: Code =
    Code::new(StatusCode::NOT_FOUND, "tournament_not_found", "no tournament has this id");
pub const NOT_ENTERED: Code =
    Code::new(StatusCode::NOT_FOUND, "not_entered", "nobody of this name is in the tournament");
pub const PAIRING_NOT_FOUND: Code =
    Code::new(StatusCode::NOT_FOUND, "pairing_not_found", "the round has no such pairing");
pub const NOT_ORGANISER: Code =
    Code::new(StatusCode::FORBIDDEN, "not_organiser", "only the organiser can do this");
pub const CONSENT_REQUIRED: Code = Code::new(
    StatusCode::FORBIDDEN,
    "consent_required",
    "only a player's own token enters them in an online tournament",
);
pub const OWN_GAME: Code = Code::new(
    StatusCode::FORBIDDEN,
    "own_game",
    "the organiser cannot call off a rated game that they are playing",
);
pub const ALREADY_ENTERED: Code =
    Code::new(StatusCode::CONFLICT, "already_entered", "an entrant has this name already");
pub const TOURNAMENT_FULL: Code =
    Code::new(StatusCode::CONFLICT, "tournament_full", "it has as many entrants as it may");
pub const ENTRIES_CLOSED: Code =
    Code::new(StatusCode::CONFLICT, "entries_closed", "no round has a place for a late entrant");
pub const TOURNAMENT_OVER: Code =
    Code::new(StatusCode::CONFLICT, "tournament_over", "the tournament has finished");
pub const ROUND_UNFINISHED: Code =
    Code::new(StatusCode::CONFLICT, "round_unfinished", "a game of this round has no result yet");
pub const TOO_FEW_PLAYERS: Code =
    Code::new(StatusCode::CONFLICT, "too_few_players", "a round needs two players");
pub const TOO_MANY_TOURNAMENTS: Code = Code::new(
    StatusCode::CONFLICT,
    "too_many_tournaments",
    "the player organises as many unfinished tournaments as one may",
);

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no tournament {0:?}; use the id from POST /tournaments")]
    NotFound(String),
    #[error("\"{0}\" is not in this tournament; its standings have the names")]
    NotEntered(Name),
    #[error("\"{first}\" opens no game in round {round}; give the pairing's `first`")]
    NoSuchPairing { round: usize, first: Name },
    #[error("only the tournament's organiser can {0}")]
    NotOrganiser(&'static str),
    #[error("in an online tournament, \"{0}\" must join with their own token")]
    ConsentRequired(Name),
    #[error("you cannot call off a rated game of your own; play it out, resign or offer a draw")]
    OwnGame,
    #[error("\"{0}\" is in this tournament already; give a namesake another name")]
    AlreadyEntered(Name),
    #[error("this tournament has its limit of {0} entrants")]
    Full(usize),
    #[error("it is too late to enter, as {0}")]
    EntriesClosed(&'static str),
    #[error("the tournament has finished; only its results can still be corrected")]
    Over,
    #[error("round {0} has a game with no result; wait for it, or enter one")]
    RoundUnfinished(usize),
    #[error("a round needs two players who have not withdrawn")]
    TooFewPlayers,
    #[error(
        "you organise {MAX_UNFINISHED} unfinished tournaments; end one with POST /tournaments/ID/finish"
    )]
    TooManyTournaments,
    #[error("{0}")]
    Invalid(String),
    #[error("{KEY_REUSED}")]
    KeyReused,
    #[error("other requests kept changing the tournament, and nothing was stored; try again")]
    LostRace,
    #[error("you have your share of the tournaments that are waiting to be read; read those first")]
    TooManyAnswers,
    #[error(transparent)]
    Games(#[from] games::Error),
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
            Error::NotFound(_) => TOURNAMENT_NOT_FOUND,
            Error::NotEntered(_) => NOT_ENTERED,
            Error::NoSuchPairing { .. } => PAIRING_NOT_FOUND,
            Error::NotOrganiser(_) => NOT_ORGANISER,
            Error::ConsentRequired(_) => CONSENT_REQUIRED,
            Error::OwnGame => OWN_GAME,
            Error::AlreadyEntered(_) => ALREADY_ENTERED,
            Error::Full(_) => TOURNAMENT_FULL,
            Error::EntriesClosed(_) => ENTRIES_CLOSED,
            Error::Over => TOURNAMENT_OVER,
            Error::RoundUnfinished(_) => ROUND_UNFINISHED,
            Error::TooFewPlayers => TOO_FEW_PLAYERS,
            Error::TooManyTournaments => TOO_MANY_TOURNAMENTS,
            Error::Invalid(_) => code::INVALID_REQUEST,
            Error::KeyReused => code::IDEMPOTENCY_KEY_REUSED,
            Error::LostRace | Error::TooManyAnswers => code::BUSY,
            Error::Games(error) => return error.into(),
            Error::Players(error) => return error.into(),
            Error::Workers(error) => return error.into(),
            Error::Streams(error) => return error.into(),
            Error::Database(error) => return error.into(),
        };
        Self::new(code, error)
    }
}
