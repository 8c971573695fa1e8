use super::{Error, Name};

/// Whoever sent a request.
#[derive(Debug, Clone)]
pub struct Caller {
    /// The owner of the token, if there was one.
    pub player: Option<Name>,
    /// Whether the server lets anyone hold a seat on trust.
    pub allow_guests: bool,
}

impl Caller {
    pub fn is(&self, name: &Name) -> bool {
        self.player.as_ref() == Some(name)
    }

    /// For what anyone may do, unless the server wants a token of everyone.
    pub const fn ensure_admitted(&self) -> Result<(), Error> {
        if self.player.is_some() { Ok(()) } else { self.ensure_guests_allowed() }
    }

    pub const fn ensure_guests_allowed(&self) -> Result<(), Error> {
        if self.allow_guests { Ok(()) } else { Err(Error::GuestsDisabled) }
    }

    /// For what only the registered player `name` may do.
    pub fn ensure_is(&self, name: &Name) -> Result<(), Error> {
        match &self.player {
            Some(player) if player == name => Ok(()),
            Some(player) => Err(Error::NotYourSeat(format!(
                "the token is {player}'s, and only {name} acts for {name}"
            ))),
            None => Err(Error::TokenRequired(format!(
                "only the registered player {name} acts for {name}"
            ))),
        }
    }
}
