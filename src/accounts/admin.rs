//! The operator's token, and what only they do to an account.

use std::str::FromStr;

use subtle::ConstantTimeEq;

use super::{
    Accounts, Label,
    error::{Error, Result},
    store::{
        players::Register,
        tokens::{NewToken, StoredToken},
    },
};
use crate::{
    digest::Digest,
    players::{Name, Token},
};

#[derive(Clone)]
pub struct AdminToken(Digest);

impl AdminToken {
    pub(super) fn is(&self, given: &[u8]) -> bool {
        self.0.as_str().as_bytes().ct_eq(Digest::of([given]).as_str().as_bytes()).into()
    }
}

impl FromStr for AdminToken {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        match text.trim() {
            "" => Err("expected a long random string, such as `openssl rand -hex 32` gives"),
            token => Ok(Self(Digest::of([token.as_bytes()]))),
        }
    }
}

impl Accounts {
    /// Registers the name, or the guest, if need be.
    pub(super) async fn vouch_for(
        &self,
        name: Name,
        label: Option<Label>,
    ) -> Result<(StoredToken, Token)> {
        if let Some(player) = self.players.find(&name).await? {
            return self.add_token(player.id(), None, label).await;
        }
        let token = Token::random();
        let new = NewToken::new(&token, label.clone(), self.clock.now());
        let stored = new.stored.clone();
        let register =
            Register { player: self.new_player(name.clone()), password_hash: None, token: new };
        if self.db.write(register).await?.is_ok() {
            return Ok((stored, token));
        }
        // A twin of this request has got in first, or the name imitates another.
        let player = self.players.find(&name).await?.ok_or(Error::NameTaken(name))?;
        self.add_token(player.id(), None, label).await
    }
}
