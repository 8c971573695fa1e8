//! Tells a stream when its token has been revoked.

use std::time::Duration;

use tokio::time::timeout;

use super::{PlayerId, Players, Session};
use crate::db::Notification;

/// As named by the trigger on PostgreSQL's `tokens`.
const CHANNEL: &str = "gomoku_tokens";
/// Nothing announces what `gomoku token` does to an SQLite database.
const RECHECK: Duration = Duration::from_secs(30);

impl Players {
    /// Says that one of the player's tokens may have been revoked.
    pub fn announce_revocation(&self, player: PlayerId) {
        self.revocations.send(player, ());
    }

    /// Ends once the session's token is no longer valid.
    pub fn revoked(&self, session: &Session) -> impl Future<Output = ()> + use<> {
        let mut announcements = self.revocations.open(session.player.id());
        let (owners, token) = (self.token_owners.clone(), session.token.clone());
        async move {
            while !matches!(owners.call(token.clone()).await, Ok(None)) {
                let _ = timeout(RECHECK, announcements.next()).await;
            }
        }
    }

    pub(super) async fn relay_revocations(&self) {
        let relay = |notification: Notification| match notification {
            Notification::Payload(player) => {
                if let Ok(player) = player.parse() {
                    self.announce_revocation(player);
                }
            }
            Notification::Reconnected => self.revocations.report_loss(),
        };
        self.db.listen(CHANNEL, relay).await;
    }
}
