//! One process holds many idle connections, and uses no CPU for them. `ACTIUM_FULL=1` makes them
//! 18,000. The program starts itself again as the client, so it has no test harness.

use std::cell::Cell;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;
use std::{env, mem};

use actium::{ActorSystem, Outcome, ReactorRuntime, SocketEvent, from_fn};

fn main() -> Outcome {
    raise_descriptor_limit();
    let count = if env::var_os("ACTIUM_FULL").is_some() {
        18_000
    } else {
        500
    };
    match env::var("ACTIUM_IDLE_SERVER") {
        Ok(address) => hold_connections(&address, count),
        Err(_) => idle_connections_use_no_cpu(count),
    }
}

fn hold_connections(address: &str, count: usize) -> Outcome {
    let mut connections = Vec::new();
    for _ in 0..count {
        let mut connection = TcpStream::connect(address)?;
        connection.write_all(b"?")?;
        connection.read_exact(&mut [0])?;
        connections.push(connection);
    }
    io::stdin().read_to_end(&mut Vec::new())?;
    Ok(())
}

fn idle_connections_use_no_cpu(count: usize) -> Outcome {
    let runtime = ReactorRuntime::new()?;
    let system = ActorSystem::new("idle", &runtime)?;
    let open = Rc::new(Cell::new(0));
    let counter = open.clone();
    let connection = from_fn(move |ctx, event| {
        if let SocketEvent::Data(socket, data) = event {
            counter.set(counter.get() + usize::from(socket.try_write(&data)?));
            return Ok(());
        }
        counter.set(counter.get() - 1);
        Ok(ctx.stop_self()?)
    });
    let listener = runtime.listen("127.0.0.1:0")?;
    listener.deliver_to(system.spawn(from_fn(move |ctx, event| match event {
        SocketEvent::Accepted(_, socket) => Ok(socket.deliver_to(ctx.spawn(connection.clone())?)?),
        _ => Ok(()),
    }))?)?;

    let mut client = Command::new(env::current_exe()?)
        .env("ACTIUM_IDLE_SERVER", listener.address()?)
        .stdin(Stdio::piped())
        .spawn()?;
    while open.get() < count && client.try_wait()?.is_none() {
        runtime.run_for(Duration::from_millis(20))?;
    }
    assert_eq!(open.get(), count);

    let before = wakes_and_cpu_time();
    runtime.run_for(Duration::from_millis(300))?;
    let (woken, used) = (
        wakes_and_cpu_time().0 - before.0,
        wakes_and_cpu_time().1 - before.1,
    );
    assert!(
        woken <= 3 && used < 30_000,
        "it woke {woken} times and used {used} µs"
    );

    drop(client.stdin.take());
    listener.close()?;
    runtime.run()?;
    assert!(client.wait()?.success());
    assert_eq!(open.get(), 0);
    println!("{count} idle connections: ok");
    Ok(())
}

/// How often the process has slept, and its CPU time in microseconds.
fn wakes_and_cpu_time() -> (i64, i64) {
    // SAFETY: the struct is plain integers, and the call stores one.
    let usage = unsafe {
        let mut usage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    let times = [usage.ru_utime, usage.ru_stime].map(|it| it.tv_sec * 1_000_000 + it.tv_usec);
    (usage.ru_nvcsw, times.iter().sum())
}

fn raise_descriptor_limit() {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: the calls store and read one struct.
    unsafe {
        libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit);
        limit.rlim_cur = limit.rlim_max;
        libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
    }
}
