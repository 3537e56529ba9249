//! Tasks that wait on several sockets at once, on one thread.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use actium::{FiberRuntime, Outcome, Runtime};

async fn read(runtime: Runtime, number: usize, mut socket: UnixStream) -> Outcome {
    runtime.readable(&socket).await?;
    let mut buffer = [0; 64];
    let size = socket.read(&mut buffer)?;
    println!(
        "reader {number} got: {}",
        String::from_utf8_lossy(&buffer[..size])
    );
    Ok(())
}

async fn write(runtime: Runtime, mut sockets: Vec<UnixStream>) -> Outcome {
    for (index, word) in [(2, "gamma"), (0, "alpha"), (1, "beta")] {
        runtime.sleep(Duration::from_millis(20)).await?;
        sockets[index].write_all(word.as_bytes())?;
    }
    Ok(())
}

fn main() -> Outcome {
    let runtime = FiberRuntime::new()?;
    let mut far_ends = Vec::new();
    for number in 1..=3 {
        let (near, far) = UnixStream::pair()?;
        runtime.spawn(read(runtime.handle(), number, near))?;
        far_ends.push(far);
    }
    runtime.spawn(write(runtime.handle(), far_ends))?;
    Ok(runtime.run()?)
}
