use gomoku_engine::Strength;

use crate::{
    players::{Identity, PlayerId},
    stats::Competitor,
};

/// Who is in a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Holder {
    /// Nobody yet; anyone may join.
    Open,
    /// A registered player who has been challenged and has not accepted.
    Invited(Identity),
    Registered(Identity),
    Guest(Identity),
    /// A player whose account has been deleted. Nobody acts for the seat.
    Erased(PlayerId),
    Nameless,
    /// Like a nameless seat, with the name that an imported file gave it.
    Labelled(String),
    Ai(Strength),
}

impl Holder {
    pub const fn player(&self) -> Option<&Identity> {
        match self {
            Self::Invited(player) | Self::Registered(player) | Self::Guest(player) => Some(player),
            Self::Open | Self::Erased(_) | Self::Nameless | Self::Labelled(_) | Self::Ai(_) => None,
        }
    }

    /// Of a player, even one who has been erased.
    pub fn id(&self) -> Option<PlayerId> {
        if let Self::Erased(id) = self { Some(*id) } else { self.player().map(|player| player.id) }
    }

    /// The name to show, which need not be a player's.
    pub fn label(&self) -> Option<&str> {
        match self {
            Self::Labelled(label) => Some(label),
            _ => self.player().map(|player| player.name.as_str()),
        }
    }

    /// What to call the seat's holder, the AI included.
    pub fn display_name(&self) -> Option<String> {
        let Self::Ai(strength) = self else { return self.label().map(String::from) };
        Some(match strength.chosen_rating() {
            Some(rating) => format!("AI rated {rating}"),
            None => format!("AI level {}", strength.level().get()),
        })
    }

    pub const fn ai(&self) -> Option<Strength> {
        if let Self::Ai(strength) = self { Some(*strength) } else { None }
    }

    pub fn competitor(&self) -> Competitor {
        match self {
            Self::Ai(strength) => Competitor::Ai(*strength),
            person => person.id().map_or(Competitor::Nameless, Competitor::Player),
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
