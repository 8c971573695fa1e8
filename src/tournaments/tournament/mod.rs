//! A tournament and its rules, apart from how it is stored and sent.

mod entries;
mod names;
mod rounds;

pub use entries::{Entrant, Person};
use gomoku_pairing::{Pairing, Standing, standings};
use gomoku_rules::Timestamp;
pub use names::distinct_names;
pub use rounds::HandPairing;

use super::{Error, Result, settings::Settings};
use crate::{
    games::{GameId, TournamentId},
    players::{Identity, PlayerId},
};

/// What a tournament that has lost its organiser is called, as its name was theirs and may name them.
const ORPHAN_NAME: &str = "Tournament";

#[derive(Debug, Clone, PartialEq)]
pub struct Tournament {
    pub header: Header,
    /// In the order of their entry. A pairing refers to them by index.
    pub entrants: Vec<Entrant>,
    /// Those that have started.
    pub rounds: Vec<Vec<Board>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Header {
    pub id: TournamentId,
    /// Raised by each stored change.
    pub version: i64,
    /// Unless they have been erased.
    pub organiser: Option<Identity>,
    pub settings: Settings,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

/// A pairing, and the game that was made for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Board {
    pub pairing: Pairing,
    pub game: Option<GameId>,
}

/// How far a tournament has come.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    pub status: Status,
    /// The latest to have started, or 0.
    pub round: usize,
    pub entrants: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Open,
    Running,
    Finished,
}

impl Tournament {
    pub fn new(organiser: Identity, settings: Settings, now: Timestamp) -> Self {
        let header = Header {
            id: TournamentId::random(),
            version: 1,
            organiser: Some(organiser),
            settings,
            created_at: now,
            updated_at: now,
        };
        Self { header, entrants: Vec::new(), rounds: Vec::new() }
    }

    pub const fn settings(&self) -> &Settings {
        &self.header.settings
    }

    pub fn status(&self) -> Status {
        if !self.has_rounds_to_come() && self.is_between_rounds() {
            Status::Finished
        } else if self.rounds.is_empty() {
            Status::Open
        } else {
            Status::Running
        }
    }

    pub fn progress(&self) -> Progress {
        Progress { status: self.status(), round: self.rounds.len(), entrants: self.entrants.len() }
    }

    pub fn standings(&self) -> Vec<Standing> {
        standings(self.entrants.len(), &self.history())
    }

    /// The organiser and the registered entrants. One may come twice.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        let entrants = self.entrants.iter().filter_map(Entrant::player);
        self.header.organiser.iter().chain(entrants).map(|player| player.id)
    }

    /// `deed` completes "only the organiser can".
    pub fn ensure_organiser(&self, caller: PlayerId, deed: &'static str) -> Result<()> {
        match &self.header.organiser {
            Some(organiser) if organiser.id == caller => Ok(()),
            _ => Err(Error::NotOrganiser(deed)),
        }
    }

    /// Makes the present round the last. If there has been none, that is the end.
    pub const fn cut_short(&mut self) {
        self.header.settings.rounds = self.rounds.len();
    }

    /// Goes on without whoever has been erased. With no organiser, an online tournament that has
    /// started runs by itself, and any other is cut short.
    pub fn drop_the_erased(&mut self) {
        self.withdraw_the_erased();
        if self.header.organiser.is_some() {
            return;
        }
        ORPHAN_NAME.clone_into(&mut self.header.settings.name);
        if self.status() == Status::Running && self.settings().is_online() {
            self.header.settings.auto = true;
        } else {
            self.cut_short();
        }
    }

    fn history(&self) -> Vec<Pairing> {
        self.rounds.iter().flatten().map(|board| board.pairing).collect()
    }

    const fn has_rounds_to_come(&self) -> bool {
        self.rounds.len() < self.settings().rounds
    }

    fn is_between_rounds(&self) -> bool {
        self.rounds.last().into_iter().flatten().all(|board| board.pairing.outcome.is_some())
    }

    fn ensure_not_over(&self) -> Result<()> {
        if self.status() == Status::Finished { Err(Error::Over) } else { Ok(()) }
    }
}
