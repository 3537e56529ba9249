use std::io::ErrorKind;
use std::time::Duration;

use actium::{ActorSystem, FiberRuntime, Outcome, Runtime, Socket, SocketEvent, from_fn};

use crate::{Seen, on_every_runtime};

const MOMENT: Duration = Duration::from_millis(5);

async fn pair(runtime: Runtime, address: &str) -> Outcome<(Socket, Socket)> {
    let listener = runtime.listen(address)?;
    let near = runtime.connect(&listener.address()?, None).await?;
    let far = listener.accept(None).await?;
    listener.close()?;
    Ok((near, far))
}

#[test]
fn bytes_arrive_in_order_and_then_the_end() -> Outcome {
    on_every_runtime(async |runtime, _| {
        let path = std::env::temp_dir().join(format!("actium-rust-{}", std::process::id()));
        for address in ["127.0.0.1:0".into(), format!("unix:{}", path.display())] {
            let (near, far) = pair(runtime, &address).await?;
            assert_eq!(near.peer_address()?, far.address()?);
            let sent: Vec<_> = (0..1_000_000_u32).map(|it| (it % 251) as u8).collect();
            let copy = sent.clone();
            runtime.spawn(async move {
                let near = near.close_on_drop();
                for part in copy.chunks(100_000) {
                    near.write(part, None).await?;
                }
                Ok(())
            })?;
            let mut heard = Vec::new();
            while let part @ [_, ..] = &far.read(usize::MAX, None).await?[..] {
                heard.extend_from_slice(part);
            }
            assert!(heard == sent);
        }
        Ok(())
    })
}

#[test]
fn errors_have_the_kinds_of_the_standard_library() -> Outcome {
    on_every_runtime(async |runtime, _| {
        let listener = runtime.listen("127.0.0.1:0")?;
        let address = listener.address()?;
        assert_eq!(
            runtime.listen(&address).unwrap_err().kind(),
            ErrorKind::AddrInUse
        );
        assert_eq!(
            listener.accept(MOMENT).await.unwrap_err().kind(),
            ErrorKind::TimedOut
        );
        let socket = runtime.connect(&address, None).await?;
        assert_eq!(
            socket.read(0, None).await.unwrap_err().kind(),
            ErrorKind::InvalidInput
        );
        socket.close()?;
        assert_eq!(
            socket.try_write(b"late").unwrap_err().kind(),
            ErrorKind::NotConnected
        );
        for bad in ["no port", "127.0.0.1:0\0"] {
            assert_eq!(
                runtime.listen(bad).unwrap_err().kind(),
                ErrorKind::InvalidInput
            );
        }

        let path = std::env::temp_dir().join(format!("actium-rust-absent-{}", std::process::id()));
        let absent = runtime
            .connect(&format!("unix:{}", path.display()), None)
            .await
            .unwrap_err();
        assert!(
            absent.to_string().contains("actium-rust-absent"),
            "{absent}"
        );
        Ok(())
    })
}

#[test]
fn a_peer_that_does_not_read_holds_writes_back() -> Outcome {
    on_every_runtime(async |runtime, _| {
        let (near, far) = pair(runtime, "127.0.0.1:0").await?;
        let block = [0; 65_536];
        let error = loop {
            if let Err(error) = near.write(&block, MOMENT).await {
                break error;
            }
        };
        assert_eq!(error.kind(), ErrorKind::TimedOut);
        assert!(!near.try_write(&block)?);
        Ok(far.close()?)
    })
}

#[test]
fn a_socket_delivers_into_an_actors_own_message_type_also_after_become() -> Outcome {
    enum Mail {
        Socket(SocketEvent),
        Shout,
    }
    impl From<SocketEvent> for Mail {
        fn from(event: SocketEvent) -> Self {
            Self::Socket(event)
        }
    }

    on_every_runtime(async |runtime, system| {
        let (near, far) = pair(runtime, "127.0.0.1:0").await?;
        let loud = from_fn(|ctx, mail| match mail {
            Mail::Socket(SocketEvent::Data(socket, data)) => {
                assert!(socket.try_write(&data.to_ascii_uppercase())?);
                Ok(())
            }
            _ => Ok(ctx.stop_self()?),
        });
        let actor = system.spawn(from_fn(move |ctx, _| Ok(ctx.r#become(loud.clone())?)))?;
        actor.tell(Mail::Shout)?;
        far.deliver_to(actor)?;
        near.write(b"hello", None).await?;
        assert_eq!(near.read(64, None).await?, b"HELLO");
        actor.tell(Mail::Shout)?;
        assert_eq!(near.read(64, None).await?, b"");
        Ok(())
    })
}

#[test]
fn a_panic_on_a_clients_data_closes_that_connection_alone() -> Outcome {
    on_every_runtime(async |runtime, system| {
        system.on_failure(|_| Ok(()))?;
        let connection = from_fn(|_, event| match event {
            SocketEvent::Data(socket, data) => Ok(socket.try_write(&[data[3]]).map(drop)?),
            _ => Ok(()),
        });
        let listener = runtime.listen("127.0.0.1:0")?;
        listener.deliver_to(system.spawn(from_fn(move |ctx, event| match event {
            SocketEvent::Accepted(_, socket) => {
                Ok(socket.deliver_to(ctx.spawn(connection.clone())?)?)
            }
            _ => Ok(()),
        }))?)?;
        for (question, answer) in [("a", ""), ("abcd", "d")] {
            let client = runtime
                .connect(&listener.address()?, None)
                .await?
                .close_on_drop();
            client.write(question.as_bytes(), None).await?;
            assert_eq!(client.read(64, None).await?, answer.as_bytes());
        }
        Ok(())
    })
}

#[test]
fn socket_mail_for_an_actor_of_another_type_is_a_failure() -> Outcome {
    on_every_runtime(async |runtime, system| {
        system.on_failure(|_| Ok(()))?;
        let (near, far) = pair(runtime, "127.0.0.1:0").await?;
        let actor = system.spawn(from_fn(|_, _: u64| Ok(())))?;
        far.deliver_to(actor.erase().typed::<SocketEvent>())?;
        near.write(b"hello", None).await?;
        assert_eq!(near.read(64, None).await?, b"");
        assert!(
            system.failures().recent()?[0]
                .error
                .to_string()
                .contains("u64 is no SocketEvent")
        );
        Ok(())
    })
}

#[test]
fn a_reset_arrives_as_an_error_in_the_last_mail() -> Outcome {
    let (runtime, (seen, kinds)) = (FiberRuntime::new()?, Seen::pair());
    let system = ActorSystem::new("test", &runtime)?;
    let listener = runtime.listen("127.0.0.1:0")?;
    let client = std::net::TcpStream::connect(listener.address()?)?;
    let owner = system.spawn(from_fn(move |_, event| match event {
        SocketEvent::Closed(_, error) => seen.add(error.map(|error| error.kind())),
        _ => Ok(()),
    }))?;
    runtime.spawn(async move {
        let socket = listener.accept(None).await?;
        socket.write(b"unread", None).await?;
        client.peek(&mut [0])?;
        drop(client);
        Ok(socket.deliver_to(owner)?)
    })?;
    runtime.run()?;
    assert_eq!(kinds.take(), [Some(ErrorKind::ConnectionReset)]);
    Ok(())
}
