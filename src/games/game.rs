use std::time::Duration;

use gomoku_engine::Level;
use gomoku_rules::{Action, Phase, Seat, Timestamp};

use super::{GameId, Holder};
use crate::{
    players::Name,
    stats::{Competitor, GameResult, PlayerResult, Side},
};

/// How long a game may wait for a player before it is aborted.
pub const MAX_WAIT: Duration = Duration::from_hours(24);

/// A game as the service keeps it: the play, and who and what surrounds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub id: GameId,
    /// Raised by each stored change.
    pub version: i64,
    pub play: gomoku_rules::Game,
    /// By [`Seat::index`].
    pub holders: [Holder; 2],
    pub rated: bool,
    pub public: bool,
    /// Whether it came from a file, or is the rematch of a game that did.
    pub imported: bool,
    pub seed: Seed,
    pub rematch: Option<GameId>,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

/// What the AI's choices derive from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed {
    pub value: u64,
    /// Whether the client gave it. Otherwise it is random and never shown.
    pub chosen: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Waiting,
    Playing,
    Finished,
    Aborted,
}

impl Seed {
    pub fn new(chosen: Option<u64>) -> Self {
        Self { value: chosen.unwrap_or_else(rand::random), chosen: chosen.is_some() }
    }
}

impl Game {
    /// A private, unrated game with a new id and a random seed.
    pub fn new(play: gomoku_rules::Game, holders: [Holder; 2], now: Timestamp) -> Self {
        Self {
            id: GameId::random(),
            version: 1,
            play,
            holders,
            rated: false,
            public: false,
            imported: false,
            seed: Seed::new(None),
            rematch: None,
            created_at: now,
            updated_at: now,
        }
    }

    pub const fn holder(&self, seat: Seat) -> &Holder {
        &self.holders[seat.index()]
    }

    /// The AI's seat and level, if it plays.
    pub fn ai(&self) -> Option<(Seat, Level)> {
        Seat::ALL.into_iter().find_map(|seat| Some((seat, self.holder(seat).ai_level()?)))
    }

    pub const fn status(&self) -> Status {
        match self.play.phase() {
            Phase::Waiting => Status::Waiting,
            Phase::Playing { .. } => Status::Playing,
            Phase::Over(_) => Status::Finished,
            Phase::Aborted => Status::Aborted,
        }
    }

    pub fn has_start_position(&self) -> bool {
        !self.play.given_moves().is_empty() || !self.play.position().start().setup.is_empty()
    }

    /// Whether the result enters, or will enter, the players' records.
    pub fn is_counted(&self) -> bool {
        !self.imported && !self.has_start_position() && self.status() != Status::Aborted
    }

    /// What the game has added to the record of the player in `seat`.
    pub fn result_for(&self, seat: Seat) -> Option<PlayerResult> {
        if !self.is_counted() {
            return None;
        }
        Some(match self.play.outcome()?.winner {
            Some(winner) if winner == seat => PlayerResult::Win,
            Some(_) => PlayerResult::Loss,
            None => PlayerResult::Draw,
        })
    }

    /// What the statistics are to count, if anything.
    pub fn result(&self) -> Option<GameResult<'_>> {
        let side = |seat| {
            let competitor = match self.holder(seat) {
                Holder::Ai(level) => Competitor::Ai(*level),
                person => person.name().map_or(Competitor::Nameless, Competitor::Player),
            };
            Some(Side {
                competitor,
                color: self.play.color_of(seat),
                result: self.result_for(seat)?,
            })
        };
        Some(GameResult {
            sides: [side(Seat::One)?, side(Seat::Two)?],
            game: self.id.to_string(),
            rule: self.play.position().rule(),
            rated: self.rated,
            ended_at: self.updated_at,
        })
    }

    /// The seat that `player` holds or is invited to.
    pub fn seat_of(&self, player: &Name) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.holder(seat).name() == Some(player))
    }

    /// When the game will end if nobody does anything.
    pub fn deadline(&self) -> Option<Timestamp> {
        match self.status() {
            Status::Waiting => Some(self.created_at + MAX_WAIT),
            _ => self.play.flag_falls_at(),
        }
    }

    /// The game as its deadline has left it, if that has passed by `now`.
    pub fn expired(&self, now: Timestamp) -> Option<Self> {
        if self.deadline()? > now {
            return None;
        }
        let mut game = self.clone();
        let ended =
            game.play.check_flag(now) || game.play.act(Seat::One, Action::Abort, now).is_ok();
        ended.then_some(game)
    }

    /// Starts the game if both seats are taken.
    pub fn begin_if_seated(&mut self, now: Timestamp) {
        if self.holders.iter().all(Holder::is_seated) {
            self.play.begin(now);
        }
    }
}
