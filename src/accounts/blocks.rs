//! Whom a player will not play.

use super::{
    Accounts,
    error::{Error, Result},
};
use crate::{
    db::{self, Page, Paging, sql},
    players::{self, Name, Player, PlayerId},
};

/// How many others a player may block.
pub const MAX_BLOCKS: u16 = 1_000;

impl Accounts {
    pub(super) async fn block(&self, player: PlayerId, name: &Name) -> Result<()> {
        let other = self.players.get(name).await?.id();
        if other == player {
            return Err(Error::Invalid("you cannot block yourself; give another player's name"));
        }
        // Setting a row to itself counts as a change, so only the limit gives none.
        let insert = sql!(
            "INSERT INTO blocks (player, blocked) SELECT $1, $2
             WHERE (SELECT count(*) FROM blocks WHERE player = $1 AND blocked <> $2) < $3
             ON CONFLICT (player, blocked) DO UPDATE SET blocked = $2",
            player,
            other,
            i64::from(MAX_BLOCKS),
        );
        if self.db.execute(insert).await? == 1 { Ok(()) } else { Err(Error::TooManyBlocks) }
    }

    pub(super) async fn unblock(&self, player: PlayerId, name: &Name) -> Result<()> {
        let other = self.players.get(name).await?.id();
        self.db
            .execute(sql!("DELETE FROM blocks WHERE player = $1 AND blocked = $2", player, other))
            .await?;
        Ok(())
    }

    pub(super) async fn blocked(
        &self,
        player: PlayerId,
        paging: &Paging<PlayerId>,
    ) -> db::Result<Page<Player, PlayerId>> {
        let mut select = players::store::select(
            " FROM blocks JOIN players ON id = blocked WHERE key IS NOT NULL AND player = ",
        );
        select.bind(player).filter(" AND blocked > ", paging.after);
        select.push(" ORDER BY blocked LIMIT ").bind(paging.rows());
        let mut blocked = Vec::new();
        for row in self.db.fetch(select).await? {
            let player = players::store::player(&row)?;
            blocked.push((player.id(), player));
        }
        Ok(paging.page(blocked))
    }
}
