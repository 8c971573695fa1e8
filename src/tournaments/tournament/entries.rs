//! Who is in a tournament.

use gomoku_pairing::round_robin;

use super::{Status, Tournament};
use crate::{
    players::{Identity, Name, PlayerId},
    tournaments::{Error, MAX_ENTRANTS, MAX_ROUND_ROBIN_ENTRANTS, Result, settings::System},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Entrant {
    /// No other entrant has it.
    pub name: Name,
    pub person: Person,
    /// As it was at their entry to an online tournament. A Swiss is seeded by it.
    pub rating: Option<f64>,
    pub withdrawn: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Person {
    Player {
        identity: Identity,
        suspended: bool,
    },
    /// Over the board, a name that the organiser has entered.
    Label(Name),
    /// A player whose account has been deleted.
    Erased,
}

impl Entrant {
    pub const fn player(&self) -> Option<&Identity> {
        if let Person::Player { identity, .. } = &self.person { Some(identity) } else { None }
    }

    pub fn is(&self, player: PlayerId) -> bool {
        self.player().is_some_and(|own| own.id == player)
    }

    /// Whether they are to be paired.
    pub const fn is_present(&self) -> bool {
        !self.withdrawn
            && matches!(self.person, Person::Label(_) | Person::Player { suspended: false, .. })
    }
}

impl Tournament {
    pub fn name_of(&self, entrant: usize) -> &Name {
        &self.entrants[entrant].name
    }

    pub fn entrant_named(&self, name: &Name) -> Result<usize> {
        let found = self.entrants.iter().position(|entrant| entrant.name == *name);
        found.ok_or_else(|| Error::NotEntered(name.clone()))
    }

    pub fn entrant_who_is(&self, player: &Identity) -> Result<usize> {
        let found = self.entrants.iter().position(|entrant| entrant.is(player.id));
        found.ok_or_else(|| Error::NotEntered(player.name.clone()))
    }

    /// Enters a player, or takes back one who has withdrawn. If they are in already, nothing changes.
    pub fn enter_player(&mut self, player: &Identity, rating: Option<f64>) -> Result<()> {
        self.ensure_not_over()?;
        if let Ok(entrant) = self.entrant_who_is(player) {
            self.entrants[entrant].withdrawn = false;
            return Ok(());
        }
        if self.entrant_named(&player.name).is_ok() {
            return Err(Error::AlreadyEntered(player.name.clone()));
        }
        let person = Person::Player { identity: player.clone(), suspended: false };
        self.add(&player.name, person, rating)
    }

    /// Enters a name over the board, or takes back a label that has withdrawn.
    pub fn enter_label(&mut self, label: &Name) -> Result<()> {
        self.ensure_not_over()?;
        if self.settings().is_online() {
            return Err(Error::ConsentRequired(label.clone()));
        }
        let Ok(namesake) = self.entrant_named(label) else {
            return self.add(label, Person::Label(label.clone()), None);
        };
        match &mut self.entrants[namesake] {
            Entrant { person: Person::Label(_), withdrawn: withdrawn @ true, .. } => {
                *withdrawn = false;
                Ok(())
            }
            _ => Err(Error::AlreadyEntered(label.clone())),
        }
    }

    /// Before the start they leave no trace. After it they keep their results, and any game that is on.
    pub fn withdraw(&mut self, entrant: usize) -> Result<()> {
        self.ensure_not_over()?;
        if self.status() == Status::Open {
            self.entrants.remove(entrant);
            self.fit_rounds_to_field();
        } else {
            self.entrants[entrant].withdrawn = true;
        }
        Ok(())
    }

    pub(super) fn withdraw_the_erased(&mut self) {
        for entrant in (0..self.entrants.len()).rev() {
            if self.entrants[entrant].person == Person::Erased {
                self.entrants[entrant].rating = None;
                // A finished tournament stays as it is.
                let _ = self.withdraw(entrant);
            }
        }
    }

    fn add(&mut self, name: &Name, person: Person, rating: Option<f64>) -> Result<()> {
        let is_round_robin = self.settings().system == System::RoundRobin;
        let limit = if is_round_robin { MAX_ROUND_ROBIN_ENTRANTS } else { MAX_ENTRANTS };
        if !self.has_rounds_to_come() {
            return Err(Error::EntriesClosed("the last round has started"));
        }
        // In an odd field, a latecomer takes the place of the bye.
        if is_round_robin && !self.rounds.is_empty() && self.entrants.len().is_multiple_of(2) {
            return Err(Error::EntriesClosed("the round robin has started and has no bye to fill"));
        }
        if self.entrants.len() >= limit {
            return Err(Error::Full(limit));
        }
        self.entrants.push(Entrant { name: name.clone(), person, rating, withdrawn: false });
        self.fit_rounds_to_field();
        Ok(())
    }

    fn fit_rounds_to_field(&mut self) {
        if self.settings().system == System::RoundRobin && self.rounds.is_empty() {
            self.header.settings.rounds = round_robin::rounds(self.entrants.len()).max(1);
        }
    }
}
