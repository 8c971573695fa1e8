use gomoku_engine::Level;

use crate::{players::Name, stats::Competitor};

/// Who is in a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Holder {
    /// Nobody yet; anyone may join.
    Open,
    /// A registered player who has been challenged and has not accepted.
    Invited(Name),
    Registered(Name),
    Guest(Name),
    Nameless,
    /// Like a nameless seat, with the name that an imported file gave it.
    Labelled(String),
    Ai(Level),
}

impl Holder {
    pub const fn name(&self) -> Option<&Name> {
        match self {
            Self::Invited(name) | Self::Registered(name) | Self::Guest(name) => Some(name),
            Self::Open | Self::Nameless | Self::Labelled(_) | Self::Ai(_) => None,
        }
    }

    /// The name to show, which need not be a player's.
    pub fn label(&self) -> Option<&str> {
        if let Self::Labelled(label) = self { Some(label) } else { self.name().map(Name::as_str) }
    }

    pub const fn ai_level(&self) -> Option<Level> {
        if let Self::Ai(level) = self { Some(*level) } else { None }
    }

    pub fn competitor(&self) -> Competitor<'_> {
        match self {
            Self::Ai(level) => Competitor::Ai(*level),
            person => person.name().map_or(Competitor::Nameless, Competitor::Player),
        }
    }

    pub const fn is_seated(&self) -> bool {
        !matches!(self, Self::Open | Self::Invited(_))
    }

    pub const fn is_registered(&self) -> bool {
        matches!(self, Self::Invited(_) | Self::Registered(_))
    }

    /// Whether anyone who knows the game's id may act for the seat.
    pub const fn is_on_trust(&self) -> bool {
        matches!(self, Self::Guest(_) | Self::Nameless | Self::Labelled(_))
    }
}
