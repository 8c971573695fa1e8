//! All that is kept about a player, as one JSON document that is made as it is read.

use std::time::Duration;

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
    games::{self, GameFilter, Reader, RenderedPage, View},
    players::{PlayerId, Session},
    shares::{ClientId, Lease, workers},
    stats::wire::{PlayerView, RatingChangeView},
};

const PAGE: u8 = 20;
/// An export waits for its client's share, as it is too late to refuse it.
const BUSY_PAUSE: Duration = Duration::from_millis(200);

/// Some items of an array, as JSON, and any share of memory that they hold.
type Items = (Page<Bytes, i64>, Option<Lease>);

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
        let head = format!(
            r#"{{"player":{},"tokens":{},"blocks":{},"rating_changes":["#,
            json!(record),
            json!(tokens),
            json!(self.all_blocks(player).await?),
        );
        let text = |text: String| stream::once(async { Ok(text.into()) });
        let accounts = self.clone();
        let ratings = array(async move |paging| accounts.page_of_ratings(player, &paging).await);
        let accounts = self.clone();
        let games =
            array(async move |paging| accounts.page_of_games(client, player, &paging).await);
        Ok(text(head)
            .chain(ratings)
            .chain(text(r#"],"games":["#.into()))
            .chain(games)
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

    async fn page_of_ratings(&self, player: PlayerId, paging: &Paging<i64>) -> Result<Items> {
        let Page { items, next } = self.stats.rating_history(player, None, paging).await?;
        let items = items
            .into_iter()
            .map(|change| json!(RatingChangeView::from(change)).to_string().into());
        Ok((Page { items: items.collect(), next }, None))
    }

    async fn page_of_games(
        &self,
        client: ClientId,
        player: PlayerId,
        paging: &Paging<i64>,
    ) -> Result<Items> {
        let reader = Reader { client, viewer: Some(player), view: View::Full };
        loop {
            match self.games.list(reader, GameFilter::games_of(player), paging).await {
                Ok(RenderedPage { page, lease }) => return Ok((page, Some(lease))),
                Err(
                    games::Error::TooManyPages | games::Error::Workers(workers::Error::QueueFull),
                ) => {
                    tokio::time::sleep(BUSY_PAUSE).await;
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// The items of every page, with commas between. A page's lease is held until the next is asked for.
fn array(page: impl AsyncFn(Paging<i64>) -> Result<Items>) -> impl Stream<Item = Result<Bytes>> {
    let pages = stream::try_unfold(
        (page, Some(Paging::first(PAGE)), None),
        async |(page, paging, sent)| {
            drop::<Option<Lease>>(sent);
            let Some(paging) = paging else { return Result::Ok(None) };
            let (Page { items, next }, lease) = page(paging.clone()).await?;
            let following = next.map(|last| paging.following(last));
            Ok(Some((stream::iter(items).map(Ok), (page, following, lease))))
        },
    );
    pages.try_flatten().enumerate().map(|(index, item): (usize, Result<Bytes>)| {
        let comma: &[u8] = if index == 0 { b"" } else { b"," };
        Ok([comma, &item?].concat().into())
    })
}
