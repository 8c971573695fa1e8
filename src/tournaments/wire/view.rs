//! The tournament, as every route answers with it.

use gomoku_pairing::Standing;
use serde::Serialize;
use utoipa::ToSchema;

use super::{PairingResult, TournamentStatus, TournamentSystem};
use crate::{
    games::{Arrangement, GameId, TournamentId, wire::words::Opening},
    http::{
        json::{Text, Time},
        words::Rule,
    },
    players::{Name, PlayerId},
    tournaments::tournament::{Board, Header, Progress, Tournament},
};

#[derive(Serialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentView<'a> {
    #[serde(flatten)]
    summary: TournamentSummary,
    /// By points, then Buchholz, then Sonneborn-Berger.
    standings: Vec<StandingView<'a>>,
    /// For each round that has started.
    pairings: Vec<Vec<PairingView<'a>>>,
}

/// A `Tournament` without `standings` and `pairings`.
#[derive(Serialize, ToSchema)]
pub struct TournamentSummary {
    /// Unguessable. Whoever has it may read the tournament and join it.
    #[schema(value_type = String)]
    id: Text<TournamentId>,
    /// Raised by each stored change.
    version: i64,
    status: TournamentStatus,
    name: String,
    /// Null once they have deleted their account.
    #[schema(value_type = Option<String>, required)]
    organiser: Option<Text<Name>>,
    system: TournamentSystem,
    /// How many there are to be.
    rounds: usize,
    /// The latest to have started, or 0.
    round: usize,
    /// How many lines the standings have.
    entrants: usize,
    online: bool,
    auto: bool,
    public: bool,
    /// Null over the board.
    #[schema(required)]
    game: Option<TournamentGame>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    updated_at: Time,
}

/// How each of a tournament's games is played.
#[derive(Serialize, ToSchema)]
struct TournamentGame {
    rule: Rule,
    size: u8,
    opening: Opening,
    #[schema(required)]
    clock: Option<TournamentClock>,
    deadlines: TournamentDeadlines,
    rated: bool,
}

#[derive(Serialize, ToSchema)]
struct TournamentClock {
    initial_s: u64,
    increment_s: u64,
}

#[derive(Serialize, ToSchema)]
struct TournamentDeadlines {
    first_move_s: u64,
    #[schema(required)]
    move_s: Option<u64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = TournamentStanding)]
struct StandingView<'a> {
    /// Entrants who are level on all three scores share the better rank.
    rank: usize,
    /// No two entrants have the same. A player who has deleted their account has a stand-in, such as `(deleted 3)`.
    #[schema(value_type = String)]
    name: Text<&'a Name>,
    /// Null for a name that the organiser has entered.
    #[schema(value_type = Option<String>, required)]
    player_id: Option<Text<PlayerId>>,
    /// 1 for a win or a bye, and 0.5 for a draw.
    points: f64,
    /// The sum of the opponents' points.
    buchholz: f64,
    /// The points of the opponents who were beaten, and half of those who drew.
    sonneborn_berger: f64,
    withdrawn: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Pairing)]
struct PairingView<'a> {
    /// Who opens the game, in its seat 1.
    #[schema(value_type = String)]
    first: Text<&'a Name>,
    /// Null for a bye.
    #[schema(value_type = Option<String>, required)]
    second: Option<Text<&'a Name>>,
    /// The game's id. It is null over the board, for a bye, and against someone who has withdrawn.
    #[schema(value_type = Option<String>, required)]
    game: Option<Text<GameId>>,
    /// Null while the game is on.
    #[schema(required)]
    result: Option<PairingResult>,
}

impl<'a> TournamentView<'a> {
    pub fn of(tournament: &'a Tournament) -> Self {
        let name = |entrant| Text(tournament.name_of(entrant));
        let standing = |standing: Standing| {
            let entrant = &tournament.entrants[standing.player];
            StandingView {
                rank: standing.rank,
                name: name(standing.player),
                player_id: entrant.player().map(|player| Text(player.id)),
                points: standing.points.into(),
                buchholz: standing.buchholz.into(),
                sonneborn_berger: standing.sonneborn_berger.into(),
                withdrawn: entrant.withdrawn,
            }
        };
        let pairing = |&Board { pairing, game }| PairingView {
            first: name(pairing.first),
            second: pairing.second.map(name),
            game: game.map(Text),
            result: pairing.outcome.map(Into::into),
        };
        let round = |boards: &'a Vec<Board>| boards.iter().map(pairing).collect();
        Self {
            summary: (tournament.header.clone(), tournament.progress()).into(),
            standings: tournament.standings().into_iter().map(standing).collect(),
            pairings: tournament.rounds.iter().map(round).collect(),
        }
    }
}

impl From<(Header, Progress)> for TournamentSummary {
    fn from((header, progress): (Header, Progress)) -> Self {
        let settings = header.settings;
        Self {
            id: Text(header.id),
            version: header.version,
            status: progress.status.into(),
            organiser: header.organiser.map(|organiser| Text(organiser.name)),
            system: settings.system.into(),
            rounds: settings.rounds,
            round: progress.round,
            entrants: progress.entrants,
            online: settings.is_online(),
            auto: settings.auto,
            public: settings.public,
            game: settings.game.as_ref().map(Into::into),
            name: settings.name,
            created_at: Time(header.created_at),
            updated_at: Time(header.updated_at),
        }
    }
}

impl From<&Arrangement> for TournamentGame {
    fn from(game: &Arrangement) -> Self {
        Self {
            rule: game.rule,
            size: game.size,
            opening: game.opening,
            clock: game
                .clock_s
                .map(|[initial_s, increment_s]| TournamentClock { initial_s, increment_s }),
            deadlines: TournamentDeadlines { first_move_s: game.first_move_s, move_s: game.move_s },
            rated: game.rated,
        }
    }
}
