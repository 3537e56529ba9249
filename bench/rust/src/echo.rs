//! The echo servers. The load comes from the C benchmarks' client, in a process of its own.

use std::process::Command;
use std::thread::{self, JoinHandle};

use actium::{ActorSystem, Outcome, SocketEvent, from_async_fn, from_fn};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::measure::cpu_time;
use crate::workload::{end_wait, finished, tally};

const CLIENT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../build/bench/c/echo-client"
);
const BUSY: u64 = 100;

/// Runs the client, and calls `end` however that went.
fn load(
    address: &str,
    idle: u64,
    size: u64,
    end: impl FnOnce() -> Outcome + Send + 'static,
) -> JoinHandle<Outcome> {
    let mut client = Command::new(CLIENT);
    client
        .args(address.rsplit(':').next())
        .args([BUSY, idle, size].map(|it| it.to_string()));
    thread::spawn(move || {
        let status = client.status();
        end()?;
        match status.map_err(|error| format!("cannot run {CLIENT}: {error}"))? {
            status if status.success() => Ok(()),
            status => Err(format!("the client ended with {status}").into()),
        }
    })
}

fn join(load: JoinHandle<Outcome>) -> Outcome {
    load.join().map_err(|_| "the client's thread panicked")?
}

pub fn on_actium(system: &ActorSystem, idle: u64, size: u64) -> Outcome<f64> {
    let connection = from_async_fn(async |ctx, event| match event {
        SocketEvent::Data(socket, data) => {
            tally(data.len() as u64);
            Ok(socket.write(&data, None).await?)
        }
        _ => Ok(ctx.stop_self()?),
    });
    let server = system.spawn(from_fn(move |ctx, event| match event {
        SocketEvent::Accepted(_, socket) => Ok(socket.deliver_to(ctx.spawn(connection.clone())?)?),
        _ => Ok(()),
    }))?;
    let (runtime, used) = (system.runtime(), cpu_time());
    let listener = runtime.listen("127.0.0.1:0")?;
    listener.deliver_to(server)?;
    let load = load(&listener.address()?, idle, size, move || {
        Ok(runtime.shutdown()?)
    });
    runtime.serve()?;
    join(load).map(|()| used())
}

pub async fn on_tokio(idle: u64, size: u64) -> Outcome<f64> {
    async fn connection(mut stream: TcpStream) -> Outcome {
        stream.set_nodelay(true)?;
        let mut buffer = [0; 1024];
        while let size @ 1.. = stream.read(&mut buffer).await? {
            tally(size as u64);
            stream.write_all(&buffer[..size]).await?;
        }
        Ok(())
    }

    let used = cpu_time();
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let load = load(&listener.local_addr()?.to_string(), idle, size, || {
        end_wait();
        Ok(())
    });
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(connection(stream));
        }
    });
    finished().await;
    join(load).map(|()| used())
}
