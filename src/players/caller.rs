use super::{Error, Identity, Player, PlayerId};
use crate::digest::Digest;

/// Whoever sent a request.
#[derive(Debug, Clone)]
pub struct Caller {
    /// The owner of the token, if there was one.
    pub player: Option<Identity>,
    pub suspended: bool,
    /// Whether the server lets anyone hold a seat on trust.
    pub allow_guests: bool,
}

/// A valid token, and its owner.
#[derive(Clone)]
pub struct Session {
    pub player: Player,
    pub token: Digest,
}

impl Caller {
    pub fn id(&self) -> Option<PlayerId> {
        self.player.as_ref().map(|player| player.id)
    }

    /// For what anyone may do, unless the server wants a token of everyone.
    pub const fn ensure_admitted(&self) -> Result<(), Error> {
        if self.player.is_some() { Ok(()) } else { self.ensure_guests_allowed() }
    }

    pub const fn ensure_guests_allowed(&self) -> Result<(), Error> {
        if self.allow_guests { Ok(()) } else { Err(Error::GuestsDisabled) }
    }

    /// For starting or joining a game.
    pub fn ensure_not_suspended(&self) -> Result<(), Error> {
        match &self.player {
            Some(player) if self.suspended => Err(Error::Suspended(player.name.clone())),
            _ => Ok(()),
        }
    }

    /// For what only this registered player may do.
    pub fn ensure_is(&self, Identity { id, name, .. }: &Identity) -> Result<(), Error> {
        match &self.player {
            Some(player) if player.id == *id => Ok(()),
            Some(player) => Err(Error::NotYourSeat(format!(
                "the token is {}'s, and only {name} acts for {name}",
                player.name
            ))),
            None => Err(Error::TokenRequired(format!(
                "only the registered player {name} acts for {name}"
            ))),
        }
    }
}
