//! Registering, and replacing tokens.

use super::{App, Error, Result};
use crate::{
    model::{Name, Player, Token},
    store::Write,
};

impl App {
    /// A repeat with the same `token` succeeds, so that a client can survive a lost answer.
    pub async fn register(&self, name: Name, token: &Token) -> Result<Player> {
        let added = self.store.write(Write::Register(name.clone(), token.digest())).await?;
        if added || self.owns(&name, token).await? {
            return self.player(&name).await;
        }
        match self.store.identify(&name).await? {
            Some(_) => Err(Error::NameTaken(name)),
            None => Err(token_in_use()),
        }
    }

    /// A repeat with the same `new` token succeeds, although `old` is then no longer valid.
    pub async fn replace_token(
        &self,
        name: &Name,
        old: Option<&Token>,
        new: &Token,
    ) -> Result<Player> {
        let Some(old) = old else {
            return Err(Error::TokenRequired(format!("only {name} can replace {name}'s token")));
        };
        let write =
            Write::SetToken { name: name.clone(), old: Some(old.digest()), new: new.digest() };
        if self.store.write(write).await? || self.owns(name, new).await? {
            return self.player(name).await;
        }
        match self.caller(Some(old)).await?.player {
            Some(owner) if owner != *name => Err(Error::NotYourSeat(format!(
                "the token is {owner}'s, and only {name} can replace {name}'s"
            ))),
            _ => Err(token_in_use()),
        }
    }

    async fn owns(&self, name: &Name, token: &Token) -> Result<bool> {
        Ok(self.store.token_owner(&token.digest()).await?.as_ref() == Some(name))
    }
}

fn token_in_use() -> Error {
    Error::invalid("token: it cannot be used; send a new random one, or leave it out")
}
