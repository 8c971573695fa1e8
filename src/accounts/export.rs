//! All that is kept about a player, as one JSON document that is made as it is read.

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde_json::json;

use super::{
    Accounts,
    error::Result,
    store,
    wire::{BlockView, TokenView},
};
use crate::{
    db::{Page, Paging},
    games::{self, GameFilter, View},
    players::{PlayerId, Session},
    puzzles::{self, wire::FirstTryView},
    shares::ClientId,
    stats::wire::{PlayerView, RatingChangeView},
};

impl Accounts {
    pub(super) async fn export(
        &self,
        client: ClientId,
        session: &Session,
    ) -> Result<impl Stream<Item = Result<Bytes>> + use<>> {
        let player = session.player.id();
        let record = PlayerView::from(self.stats.record_of(player).await?);
        let tokens = store::tokens::list(&self.db, player).await?;
        let tokens: Vec<_> =
            tokens.into_iter().map(|token| TokenView::new(token, session)).collect();
        let tries = puzzles::store::first_tries(&self.db, player).await?;
        let tries: Vec<_> = tries.into_iter().map(FirstTryView::from).collect();
        let head = format!(
            r#"{{"player":{},"tokens":{},"blocks":{},"puzzle_tries":{},"rating_changes":["#,
            json!(record),
            json!(tokens),
            json!(self.all_blocks(player).await?),
            json!(tries),
        );
        let text = |text: String| stream::once(async { Ok(text.into()) });
        let games = self.games.whole_list(
            client,
            Some(player),
            GameFilter::games_of(player),
            move |game| Some(games::wire::json(game, View::Full, Some(player))),
        );
        Ok(text(head)
            .chain(array(self.rating_changes(player)))
            .chain(text(r#"],"tournaments":["#.into()))
            .chain(array(self.tournaments.export(player).err_into()))
            .chain(text(r#"],"games":["#.into()))
            .chain(array(games.err_into()))
            .chain(text("]}".into())))
    }

    async fn all_blocks(&self, player: PlayerId) -> Result<Vec<BlockView>> {
        let mut blocks = Vec::new();
        let mut paging = Paging::first(u8::MAX);
        loop {
            let Page { items, next } = self.blocked(player, &paging).await?;
            blocks.extend(items.into_iter().map(BlockView::from));
            let Some(last) = next else { return Ok(blocks) };
            paging = paging.following(last);
        }
    }

    fn rating_changes(&self, player: PlayerId) -> impl Stream<Item = Result<Bytes>> + use<> {
        let first = (self.stats.clone(), Some(Paging::first(u8::MAX)));
        let pages = stream::try_unfold(first, move |(stats, paging)| async move {
            let Some(paging) = paging else { return Result::Ok(None) };
            let Page { items, next } = stats.rating_history(player, None, &paging).await?;
            let json = |change| Ok(json!(RatingChangeView::from(change)).to_string().into());
            let following = next.map(|last| paging.following(last));
            Ok(Some((stream::iter(items).map(json), (stats, following))))
        });
        pages.try_flatten()
    }
}

/// The items, with commas between.
fn array(items: impl Stream<Item = Result<Bytes>>) -> impl Stream<Item = Result<Bytes>> {
    items.enumerate().map(|(index, item)| {
        let comma: &[u8] = if index == 0 { b"" } else { b"," };
        Ok([comma, &item?].concat().into())
    })
}
