//! The chat on the step runtime, whose network is in memory: no port, no thread and no waiting.

use actium::{ActorSystem, Outcome, Runtime, Socket, StepRuntime};

const ADDRESS: &str = "127.0.0.1:7000";

#[derive(Clone, Copy)]
struct Guest(Socket);

impl Guest {
    async fn arrive(runtime: Runtime, number: u32) -> Outcome<Self> {
        let guest = Self(runtime.connect(ADDRESS, None).await?);
        guest
            .hears(&format!("* you are guest{number} in lobby"))
            .await?;
        Ok(guest)
    }

    async fn says(self, text: &str) -> Outcome {
        Ok(self.0.write(text.as_bytes(), None).await?)
    }

    async fn hears(self, line: &str) -> Outcome {
        let (expected, mut heard) = (format!("{line}\n"), Vec::new());
        while heard.len() < expected.len() {
            let part = self.0.read(expected.len() - heard.len(), None).await?;
            assert!(!part.is_empty(), "closed before {line:?}");
            heard.extend(part);
        }
        assert_eq!(String::from_utf8(heard)?, expected);
        Ok(())
    }

    /// Counts the bytes until the server closes. If it never does, the run ends with a deadlock.
    async fn read_to_end(self) -> usize {
        let mut total = 0;
        while let Ok(part @ [_, ..]) = self.0.read(usize::MAX, None).await.as_deref() {
            total += part.len();
        }
        total
    }
}

fn with_two_guests(test: impl AsyncFnOnce(Guest, Guest) -> Outcome + 'static) -> Outcome {
    let runtime = StepRuntime::new()?;
    let system = ActorSystem::new("test", &runtime)?;
    crate::chat::start(&system, ADDRESS)?;
    let handle = runtime.handle();
    runtime.spawn(async move {
        test(
            Guest::arrive(handle, 1).await?,
            Guest::arrive(handle, 2).await?,
        )
        .await
    })?;
    runtime.run()?;
    assert_eq!(
        (system.failures().count()?, system.dead_letters().count()?),
        (0, 0)
    );
    Ok(())
}

#[test]
fn a_line_reaches_everyone_in_its_room_and_nobody_else() -> Outcome {
    with_two_guests(async |ada, bob| {
        ada.says("/name ada\nhel").await?;
        ada.hears("* you are ada in lobby").await?;
        ada.says("lo\r\n/join attic\nalone\n").await?;
        for line in ["ada: hello", "* you are ada in attic", "ada: alone"] {
            ada.hears(line).await?;
        }
        bob.hears("ada: hello").await?;
        bob.says("/join attic\nfound you\n").await?;
        bob.hears("* you are guest2 in attic").await?;
        ada.hears("guest2: found you").await
    })
}

#[test]
fn a_line_over_4096_bytes_closes_its_client() -> Outcome {
    with_two_guests(async |ada, bob| {
        let longest = "x".repeat(4096);
        ada.says(&format!("{longest}\n{longest}x")).await?;
        ada.read_to_end().await;
        bob.hears(&format!("guest1: {longest}")).await?;
        bob.says("still here\n").await?;
        bob.hears("guest2: still here").await
    })
}

#[test]
fn a_client_that_stops_reading_is_closed_and_harms_nobody() -> Outcome {
    with_two_guests(async |deaf, talker| {
        let line = "x".repeat(4000);
        for _ in 0..1000 {
            talker.says(&format!("{line}\n")).await?;
            talker.hears(&format!("guest2: {line}")).await?;
        }
        assert!(deaf.read_to_end().await < 1000 * line.len());
        Ok(())
    })
}
