use std::io;
use std::net::Ipv4Addr;

use actium::{Outcome, Panic};

use crate::on_every_runtime;

#[test]
fn blocking_work_gives_its_value_or_its_panic() -> Outcome {
    on_every_runtime(async |runtime, _| {
        assert_eq!(runtime.run_blocking(|| "made".repeat(2)).await?, "mademade");
        let error = runtime.run_blocking(|| panic!("jammed")).await.unwrap_err();
        assert_eq!(error.downcast_ref::<Panic>().unwrap().message(), "jammed");
        Ok(())
    })
}

#[cfg(feature = "reactor")]
#[test]
fn the_reactor_goes_on_while_work_blocks_and_drops_a_value_that_nobody_wants() -> Outcome {
    use futures_util::FutureExt;

    let (runtime, held) = (actium::ReactorRuntime::new()?, std::sync::Arc::new(()));
    let (copy, (sender, receiver)) = (held.clone(), std::sync::mpsc::channel());
    let handle = runtime.handle();
    runtime.spawn(async move {
        let work = handle.run_blocking(move || receiver.recv().map(|()| copy));
        assert!(work.now_or_never().is_none());
        Ok(handle.defer(move || Ok(sender.send(())?))?)
    })?;
    runtime.run()?;
    assert_eq!(std::sync::Arc::strong_count(&held), 1);
    Ok(())
}

#[test]
fn files_are_written_appended_to_and_read() -> Outcome {
    on_every_runtime(async |runtime, _| {
        let path = std::env::temp_dir().join(format!("actium-rust-file-{}", std::process::id()));
        runtime.write_file(&path, b"one").await?;
        runtime.append_file(&path, b" two").await?;
        assert_eq!(runtime.read_file(&path).await?, b"one two");
        assert_eq!(runtime.read_file_at(&path, 4, 100).await?, b"two");
        std::fs::remove_file(&path)?;
        assert_eq!(
            runtime.read_file(&path).await.unwrap_err().kind(),
            io::ErrorKind::NotFound
        );
        Ok(())
    })
}

#[test]
fn a_lookup_gives_addresses() -> Outcome {
    on_every_runtime(async |runtime, _| {
        assert!(
            runtime
                .lookup("localhost")
                .await?
                .contains(&Ipv4Addr::LOCALHOST.into())
        );
        Ok(())
    })
}
