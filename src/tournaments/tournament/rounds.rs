//! Starting rounds, and their results.

use std::collections::HashSet;

use gomoku_pairing::{Outcome, Pairing, round_robin, swiss};

use super::{Board, Tournament};
use crate::{
    games::GameId,
    players::Name,
    tournaments::{Error, Result, settings::System},
};

/// Two entrants whom the organiser pairs, or one who is given a bye.
pub struct HandPairing {
    pub first: Name,
    pub second: Option<Name>,
}

impl Tournament {
    pub fn ensure_round_can_start(&self) -> Result<()> {
        self.ensure_not_over()?;
        if self.is_between_rounds() {
            Ok(())
        } else {
            Err(Error::RoundUnfinished(self.rounds.len()))
        }
    }

    /// Whether the next round is to start without the organiser.
    pub fn is_round_due(&self) -> bool {
        self.settings().auto && !self.rounds.is_empty() && self.ensure_round_can_start().is_ok()
    }

    /// The work of pairing the next round by the tournament's system. It can be slow.
    pub fn pairing_task(&self) -> Result<impl FnOnce() -> Vec<Pairing> + Send + use<>> {
        let field = self.entrants.len();
        let mut present: Vec<_> =
            (0..field).filter(|&one| self.entrants[one].is_present()).collect();
        if present.len() < 2 {
            return Err(Error::TooFewPlayers);
        }
        let rating = |entrant: usize| self.entrants[entrant].rating.unwrap_or_default();
        present.sort_by(|&one, &other| rating(other).total_cmp(&rating(one)));
        let system = self.settings().system;
        let round = self.rounds.len();
        let history = self.history();
        Ok(move || match system {
            System::Swiss => swiss(&present, &history),
            System::RoundRobin => round_robin::pair(field, &present, round, &history),
        })
    }

    pub fn pair_by_hand(&self, pairs: &[HandPairing]) -> Result<Vec<Pairing>> {
        let mut paired = HashSet::new();
        let mut take = |name| {
            let entrant = self.entrant_named(name)?;
            let fault = if !self.entrants[entrant].is_present() {
                "has withdrawn or is suspended"
            } else if !paired.insert(entrant) {
                "is paired twice"
            } else {
                return Ok(entrant);
            };
            Err(Error::Invalid(format!("pairings: \"{name}\" {fault}")))
        };
        let mut pairings = Vec::new();
        for HandPairing { first, second } in pairs {
            pairings.push(match second {
                Some(second) => Pairing::game(take(first)?, take(second)?),
                None => Pairing::bye(take(first)?),
            });
        }
        Ok(pairings)
    }

    /// Online, each pairing that is to be played gets the id that its game will have.
    pub fn start_round(&mut self, pairings: Vec<Pairing>) {
        let is_online = self.settings().is_online();
        let board = |pairing: Pairing| Board {
            pairing,
            game: (is_online && pairing.outcome.is_none()).then(GameId::random),
        };
        self.rounds.push(pairings.into_iter().map(board).collect());
    }

    /// Enters or corrects a result, and gives the game that this cuts off, if one may still be on.
    pub fn enter_result(
        &mut self,
        round: usize,
        first: &Name,
        outcome: Outcome,
    ) -> Result<Option<GameId>> {
        let opener = self.entrant_named(first)?;
        let mut boards = self.rounds.get_mut(round - 1).into_iter().flatten();
        let Board { pairing, game } = boards
            .find(|board| board.pairing.first == opener)
            .ok_or_else(|| Error::NoSuchPairing { round, first: first.clone() })?;
        if pairing.second.is_none() && outcome == Outcome::Second {
            return Err(Error::Invalid(
                "result: a bye has no second; give first, draw or neither".into(),
            ));
        }
        let earlier = pairing.outcome.replace(outcome);
        Ok(game.filter(|_| earlier.is_none()))
    }

    /// Takes a game's result, unless the organiser has entered one.
    pub fn record_game(&mut self, game: GameId, outcome: Outcome) {
        let mut boards = self.rounds.iter_mut().flatten();
        if let Some(board) = boards.find(|board| board.game == Some(game)) {
            board.pairing.outcome.get_or_insert(outcome);
        }
    }
}
