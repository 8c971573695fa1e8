//! What an app leans on: inboxes, seeks, and changes to an account with a long history.

mod erasure;
mod inboxes;
mod seeks;

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use crate::{games::Member, service::Service};

#[derive(Args)]
pub struct Sizes {
    /// How many inboxes the apps suite opens
    #[arg(long, default_value_t = 10_000)]
    inboxes: usize,
    /// How many players seek a game at once in the apps suite
    #[arg(long, default_value_t = 1_000)]
    seekers: usize,
    /// How many games the player has whom the apps suite renames and erases
    #[arg(long, default_value_t = 100_000)]
    career: usize,
}

pub async fn run(service: &Service, time: Duration, sizes: &Sizes) -> Result<()> {
    let Sizes { inboxes, seekers, career } = *sizes;
    let pairs_up = |count: usize| count > 0 && count.is_multiple_of(2);
    ensure!(pairs_up(inboxes) && pairs_up(seekers), "--inboxes and --seekers must be even, from 2");

    let members = Member::register(service.address, inboxes.max(seekers)).await?;
    inboxes::run(service, time, &members[..inboxes]).await?;
    seeks::run(service, &members[..seekers]).await?;
    erasure::run(service, time, career).await
}
