//! A game as it is stored: one JSON document.
//!
//! Every release must read what earlier ones wrote, so a new field needs a default and an old one
//! keeps its name and meaning. Durations are in milliseconds.

mod moment;
mod parts;

use std::time::Duration;

use anyhow::{Context, ensure};
use gomoku_rules::{
    Color, Deadlines, Point, Position, Setup, Size, Start, TimeControl, Timestamp, parse_points,
    referee::{self, Opening, Terms},
};
pub use moment::{Moment, Undone};
use parts::{StoredHolder, StoredPhase, StoredSource, StoredStep, millis};
use serde::{Deserialize, Serialize};

use super::cast::Cast;
use crate::{
    db::{Error, Result},
    games::{
        Game, GameId,
        game::{Seed, exempt_the_ai},
    },
    http::json,
};

/// The format that this release writes. It reads that one and all before it.
const FORMAT: u32 = 2;
/// About what a document takes without its steps, and for each.
const FIXED_BYTES: usize = 500;
const STEP_BYTES: usize = 24;

#[derive(Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "the stored form is flat")]
struct Document {
    /// Format 1 has none. It comes first, where a trigger looks for it.
    #[serde(default)]
    format: u32,
    id: String,
    version: i64,
    rule: String,
    size: u8,
    white_first: bool,
    /// Black's stones and white's, each as points run together.
    setup: [String; 2],
    given_moves: String,
    swap2: bool,
    /// The initial time and the increment.
    clock: Option<[u64; 2]>,
    seats: [StoredHolder; 2],
    rated: bool,
    public: bool,
    #[serde(default)]
    imported: bool,
    seed: u64,
    seed_chosen: bool,
    rematch: Option<String>,
    created_at: i64,
    updated_at: i64,
    /// For a first move, for each move, and for an idle turn.
    #[serde(default, skip_serializing_if = "is_default")]
    deadlines: [Option<u64>; 3],
    #[serde(default, skip_serializing_if = "is_default")]
    ratings: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    rating_changes: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    underway_after: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    offers: [u8; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    archived: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    source: StoredSource,
    #[serde(default, skip_serializing_if = "is_default")]
    tournament: Option<String>,
    /// Unless it is free or swap2.
    #[serde(default, skip_serializing_if = "is_default")]
    opening: Option<String>,
    /// How many of `given_moves` came before each.
    #[serde(default, skip_serializing_if = "is_default")]
    given_passes: Vec<usize>,
    phase: StoredPhase,
    steps: Vec<StoredStep>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn encode(game: &Game) -> String {
    let json =
        json::to_vec(&Document::of(game), FIXED_BYTES + STEP_BYTES * game.play.steps().len())
            .expect("a document has no map and no fallible field");
    String::from_utf8(json).expect("JSON is text")
}

/// Replays the game under the rules, so that damage cannot pass for a position.
pub fn decode(text: &str, cast: &Cast<'_>) -> Result<Game> {
    let document: Document = serde_json::from_str(text).map_err(Error::unreadable)?;
    document.into_game(cast).map_err(Error::unreadable)
}

pub fn id(text: &str) -> Result<GameId> {
    let document: Document = serde_json::from_str(text).map_err(Error::unreadable)?;
    document.id.parse().map_err(Error::unreadable)
}

impl Document {
    fn of(game: &Game) -> Self {
        let start = game.play.position().start();
        let terms = game.play.terms();
        let Deadlines { first_move, each_move, idle, .. } = game.play.deadlines();
        let run_together = |points: &[Point]| points.iter().map(Point::to_string).collect();
        Self {
            format: FORMAT,
            id: game.id.to_string(),
            version: game.version,
            rule: start.rule.to_string(),
            size: start.size.get(),
            white_first: start.first == Color::White,
            setup: [run_together(&start.setup.black), run_together(&start.setup.white)],
            given_moves: run_together(game.play.given_moves()),
            swap2: terms.opening == Opening::Swap2,
            clock: terms
                .time_control
                .map(|control| [control.initial, control.increment].map(millis)),
            seats: game.holders.each_ref().map(StoredHolder::from),
            rated: game.rated,
            public: game.public,
            imported: game.imported,
            seed: game.seed.value,
            seed_chosen: game.seed.chosen,
            rematch: game.rematch.map(|id| id.to_string()),
            created_at: game.created_at.millis(),
            updated_at: game.updated_at.millis(),
            deadlines: [first_move, each_move, idle].map(|limit| limit.map(millis)),
            ratings: game.ratings,
            rating_changes: game.rating_changes,
            underway_after: game.play.underway_after(),
            offers: game.offers,
            opening: match terms.opening {
                Opening::Free | Opening::Swap2 => None,
                other => Some(other.to_string()),
            },
            given_passes: game.play.given_passes().iter().map(|pass| pass.after).collect(),
            archived: game.archived,
            source: (&game.source).into(),
            tournament: game.tournament.map(|id| id.to_string()),
            phase: game.play.phase().into(),
            steps: game
                .play
                .steps()
                .iter()
                .map(|step| StoredStep::new(step, game.created_at))
                .collect(),
        }
    }

    fn start_position(&self) -> anyhow::Result<Position> {
        let mut position = Position::from_start(Start {
            rule: self.rule.parse()?,
            size: Size::new(self.size)?,
            first: if self.white_first { Color::White } else { Color::Black },
            setup: Setup {
                black: parse_points(&self.setup[0])?,
                white: parse_points(&self.setup[1])?,
            },
        })?;
        let mut moves = parse_points(&self.given_moves)?.into_iter();
        for &after in &self.given_passes {
            for point in moves.by_ref().take(after.saturating_sub(position.moves().len())) {
                position.play(point)?;
            }
            position.pass()?;
        }
        for point in moves {
            position.play(point)?;
        }
        Ok(position)
    }

    fn into_game(self, cast: &Cast<'_>) -> anyhow::Result<Game> {
        // To read a later format would be to drop its new fields at the next write.
        ensure!(self.format <= FORMAT, "its format, {}, is a later release's", self.format);
        let position = self.start_position()?;
        let opening = match &self.opening {
            Some(name) => name.parse()?,
            None if self.swap2 => Opening::Swap2,
            None => Opening::Free,
        };
        let clock = self.clock.map(|times| times.map(Duration::from_millis));
        let terms = Terms::new(
            opening,
            clock.map(|[initial, increment]| TimeControl { initial, increment }),
        );
        let created_at = Timestamp::from_millis(self.created_at);
        let steps = self.steps.into_iter().map(|step| step.into_step(created_at));
        let [one, two] = self.seats;
        let start = if self.imported && position.verdict().is_some() {
            referee::Game::concluded(position, None)
        } else {
            referee::Game::new(position, terms)?
        };
        let holders = [
            one.into_holder(cast.seats[0]).context("seat 1 is damaged")?,
            two.into_holder(cast.seats[1]).context("seat 2 is damaged")?,
        ];
        let mut deadlines = Deadlines::default();
        [deadlines.first_move, deadlines.each_move, deadlines.idle] =
            self.deadlines.map(|limit| limit.map(Duration::from_millis));
        let start = exempt_the_ai(start, &holders)
            .with_deadlines(deadlines)
            .with_underway_after(self.underway_after);
        Ok(Game {
            id: self.id.parse()?,
            version: self.version,
            play: start.restore(steps, self.phase.into())?,
            holders,
            offers: self.offers,
            ratings: self.ratings,
            rating_changes: self.rating_changes,
            created_by: cast.maker.identity(),
            rated: self.rated,
            public: self.public,
            imported: self.imported,
            archived: self.archived,
            source: self.source.into(),
            tournament: self.tournament.as_deref().map(str::parse).transpose()?,
            seed: Seed { value: self.seed, chosen: self.seed_chosen },
            rematch: self.rematch.as_deref().map(str::parse).transpose()?,
            created_at,
            updated_at: Timestamp::from_millis(self.updated_at),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::{games::store::cast::Role, players::PlayerId};

    /// Documents as releases have written them. Add to the file; never change a line of it.
    const RELEASED: &str = include_str!("released.jsonl");

    /// The document as the migrations leave it, with no names in its seats, and its players.
    fn migrated(line: &str) -> anyhow::Result<(Value, Cast<'static>)> {
        let mut document: Value = serde_json::from_str(line)?;
        let mut cast = Cast { seats: [Role::Nobody; 2], maker: Role::Nobody };
        for (index, role) in cast.seats.iter_mut().enumerate() {
            let seat = &mut document["seats"][index];
            if let Some(kind) =
                ["invited", "registered", "guest"].into_iter().find(|&kind| seat[kind].is_array())
            {
                *seat = kind.into();
                *role = Role::Player {
                    id: PlayerId(1),
                    key: "a",
                    name: "A",
                    registered: kind != "guest",
                    private: false,
                };
            }
        }
        Ok((document, cast))
    }

    #[test]
    fn a_later_format_is_refused() -> anyhow::Result<()> {
        let (mut document, cast) = migrated(RELEASED.lines().next().context("no document")?)?;
        document["format"] = (FORMAT + 1).into();
        let later = decode(&document.to_string(), &cast);
        assert!(later.is_err_and(|error| error.to_string().contains("later release")));
        Ok(())
    }

    #[test]
    fn what_any_release_stored_is_read_whole() -> anyhow::Result<()> {
        assert!(!RELEASED.is_empty());
        for line in RELEASED.lines() {
            let (stored, cast) = migrated(line)?;
            let again: Value = serde_json::from_str(&encode(&decode(&stored.to_string(), &cast)?))?;
            for (field, value) in stored.as_object().context("no object")? {
                assert_eq!(&again[field], value, "{field} of {line}");
            }
        }
        Ok(())
    }
}
