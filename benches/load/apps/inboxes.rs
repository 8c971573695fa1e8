//! Many inboxes open, each with one game under way, and one move at a time.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use crate::{
    client::Connection,
    drive::{Timings, make},
    games::Member,
    service::Service,
};

pub async fn run(service: &Service, time: Duration, members: &[Member]) -> Result<()> {
    let address = service.address;
    let games = make(address, members.len() / 2, async |connection, index| {
        let pair = [&members[2 * index], &members[2 * index + 1]];
        Ok((Member::start_game(connection, pair, json!({})).await?, pair))
    })
    .await?;

    let before = service.memory("VmRSS")?;
    let mut tables = make(address, games.len(), async |_, index| {
        let (game, [black, white]) = &games[index];
        Ok((game, black, [open(service, black).await?, open(service, white).await?]))
    })
    .await?;

    let (mut mover, started) = (Connection::open(address).await?, Instant::now());
    let (mut to_answer, mut to_event) = (Vec::new(), Vec::new());
    for (game, black, [_, inbox]) in tables.iter_mut().take_while(|_| started.elapsed() < time) {
        mover.set_token(&black.token);
        let sent = Instant::now();
        let answer = async {
            mover.post(&format!("{game}/moves"), r#"{"point":"h8"}"#).await.map(|_| sent.elapsed())
        };
        let event = async { await_turn(inbox).await.map(|()| sent.elapsed()) };
        let (answer, event) = tokio::try_join!(answer, event)?;
        to_answer.push(answer);
        to_event.push(event);
    }

    let each = (service.memory("VmRSS")? - before) / members.len() as f64;
    println!("{} inboxes: {:.1} KB each, over {} moves", members.len(), each / 1e3, to_event.len());
    let [answer, event] = [to_answer, to_event].map(|times| Timings::new(times, time));
    for percent in [50, 99] {
        let (answer, event) = (answer.percentile(percent), event.percentile(percent));
        println!(
            "p{percent} from sending a move: {event:.2} ms to the opponent's inbox, {:.2} times that to its answer",
            event / answer
        );
    }
    Ok(())
}

async fn open(service: &Service, owner: &Member) -> Result<Connection> {
    let mut inbox = Connection::open(service.address).await?;
    inbox.set_token(&owner.token);
    inbox.follow("/me").await?;
    while !inbox.next_fields("event: ").await?.iter().any(|kind| kind == "ready") {}
    Ok(inbox)
}

/// Reads white's inbox until it says that they must act.
async fn await_turn(inbox: &mut Connection) -> Result<()> {
    loop {
        for summary in inbox.next_fields("data: ").await? {
            if serde_json::from_str::<Value>(&summary)?["to_act"] == "white" {
                return Ok(());
            }
        }
    }
}
