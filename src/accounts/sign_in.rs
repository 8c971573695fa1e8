//! Checks passwords, and slows down whoever guesses at them.

use std::time::Duration;

use super::{
    Accounts, Label, Password,
    error::{Error, Result},
    store::{
        self,
        failures::{Attempt, Failures},
        tokens::StoredToken,
    },
};
use crate::{
    db,
    jobs::Backlog,
    players::{Name, PlayerId, Token},
    shares::ClientId,
};

/// How many wrong passwords one client may give for one name before it must wait.
const FREE_FOR_BOTH: i64 = 10;
/// Past this many for a name from all clients, each has one free try. The owner's is enough.
const FREE_FOR_NAME: i64 = 30;
/// Past this many for all names, a client has one try a second. Many people may share its address.
const FREE_FOR_CLIENT: i64 = 50;
const SECOND: Duration = Duration::from_secs(1);
const MAX_WAIT: Duration = Duration::from_mins(5);
/// Failures are forgotten once there has been none for this long.
const MEMORY: Duration = Duration::from_hours(1);

impl Accounts {
    /// Whatever is wrong, the answer is the same.
    pub(super) async fn sign_in(
        &self,
        client: ClientId,
        name: &str,
        password: Password,
        label: Option<Label>,
    ) -> Result<(StoredToken, Token)> {
        let name: Name = name.parse().map_err(|_| Error::WrongCredentials)?;
        let player = self.players.find(&name).await?.map(|player| player.id());
        let player = self.check_password(client, &name, player, password).await?;
        self.add_token(player, None, label).await
    }

    /// An attempt counts as a failure until it has succeeded, so that many at once gain nothing.
    pub(super) async fn check_password(
        &self,
        client: ClientId,
        name: &Name,
        player: Option<PlayerId>,
        password: Password,
    ) -> Result<PlayerId> {
        let attempt = Attempt::new(name, client, self.clock.now(), wait);
        if let Err(left) = self.db.write(attempt.clone()).await? {
            return Err(Error::TooManyAttempts { seconds: left.as_secs() + 1 });
        }
        let hash =
            store::players::password_hash(&self.db, player.unwrap_or(PlayerId::NOBODY)).await?;
        let is_right = self.hasher.verify(client, password, hash).await;
        if !matches!(is_right, Ok(false)) {
            attempt.withdraw(&self.db, is_right.is_ok()).await?;
        }
        match (is_right?, player) {
            (true, Some(player)) => Ok(player),
            _ => Err(Error::WrongCredentials),
        }
    }

    pub(super) async fn forget_failures(&self) -> db::Result<Backlog> {
        let forgotten = store::failures::forget(&self.db, self.clock.now(), MEMORY).await?;
        Ok(Backlog::after(forgotten))
    }
}

/// How long the next attempt has yet to wait.
fn wait([name, both, client]: [Failures; 3]) -> Duration {
    let free = if name.count >= FREE_FOR_NAME { 1 } else { FREE_FOR_BOTH };
    let for_both = match both.count - free {
        ..0 => Duration::ZERO,
        excess => (SECOND * (1 << excess.min(16))).min(MAX_WAIT),
    };
    let for_client = if client.count >= FREE_FOR_CLIENT { SECOND } else { Duration::ZERO };
    for_both.saturating_sub(both.since_last).max(for_client.saturating_sub(client.since_last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guessing_is_slowed_and_a_client_that_has_not_failed_never_waits() {
        for (counts, seconds) in [
            ([9, 9, 9], 0),
            ([10, 10, 10], 1),
            ([13, 13, 13], 8),
            ([1_000, 1_000, 1_000], 300),
            ([1_000, 0, 0], 0),
            ([1_000, 1, 1], 1),
            ([0, 0, 1_000], 1),
        ] {
            let failures = counts.map(|count| Failures { count, since_last: Duration::ZERO });
            assert_eq!(wait(failures).as_secs(), seconds, "{counts:?}");
        }
    }
}
