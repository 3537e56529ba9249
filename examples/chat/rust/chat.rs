//! The chat's actors: one server, and one for each room and each client.
//!
//! A client waits for the answer to each line before it takes the next, and its socket is not read
//! meanwhile. So one that floods slows only itself, and no mailbox holds more than one line from
//! each client, which is why they need no limit.

use std::collections::{HashMap, HashSet};

use actium::{
    Actor, ActorRef, ActorSystem, AnyRef, AsyncActor, Context, Mailbox, Options, Outcome, Request,
    Signal, Socket, SocketEvent,
};

const MAX_LINE: usize = 4096;
const LOBBY: &str = "lobby";

/// Starts the chat, and returns the address that it listens on.
pub fn start(system: &ActorSystem, address: &str) -> Outcome<String> {
    let options = Options::named("chat").mailbox(Mailbox::UNBOUNDED);
    let listener = system.runtime().listen(address)?;
    listener.deliver_to(system.spawn_with(Server::default, options)?)?;
    Ok(listener.address()?)
}

/// Writes a line, or closes a client that has gone or is too far behind.
fn say(socket: Socket, line: &str) -> Outcome {
    if !matches!(socket.try_write(format!("{line}\n").as_bytes()), Ok(true)) {
        socket.close()?;
    }
    Ok(())
}

enum RoomMail {
    Enter(Socket),
    Leave(Socket),
    Say(String),
}

impl Request for RoomMail {
    type Reply = ();
}

#[derive(Default)]
struct Room {
    members: HashSet<Socket>,
}

impl Actor for Room {
    type Message = RoomMail;

    fn receive(&mut self, ctx: &Context<RoomMail>, mail: RoomMail) -> Outcome {
        match mail {
            RoomMail::Enter(socket) => drop(self.members.insert(socket)),
            RoomMail::Leave(socket) => drop(self.members.remove(&socket)),
            RoomMail::Say(line) => {
                self.members
                    .iter()
                    .try_for_each(|&member| say(member, &line))?;
                ctx.reply(())?;
            }
        }
        Ok(())
    }
}

enum ServerMail {
    Listener(SocketEvent),
    Join(AnyRef, Socket, String),
}

impl From<SocketEvent> for ServerMail {
    fn from(event: SocketEvent) -> Self {
        Self::Listener(event)
    }
}

impl Request for ServerMail {
    type Reply = ActorRef<RoomMail>;
}

/// Accepts clients, and knows who is where, so that a room lives only while it has members.
#[derive(Default)]
struct Server {
    guests: u64,
    rooms: HashMap<String, (ActorRef<RoomMail>, usize)>,
    places: HashMap<AnyRef, (Socket, String)>,
}

impl Server {
    fn accept(&mut self, ctx: &Context<ServerMail>, socket: Socket) -> Outcome {
        self.guests += 1;
        let (server, name) = (ctx.self_ref(), format!("guest{}", self.guests));
        let client = ctx.spawn(move || Client {
            server,
            socket,
            name: name.clone(),
            room: None,
            unfinished: Vec::new(),
        })?;
        ctx.watch(client)?;
        Ok(socket.deliver_to(client)?)
    }

    fn enter(
        &mut self,
        ctx: &Context<ServerMail>,
        socket: Socket,
        name: &str,
    ) -> Outcome<ActorRef<RoomMail>> {
        let (room, members) = match self.rooms.get(name) {
            Some(&known) => known,
            None => (
                ctx.spawn_with(Room::default, Options::new().mailbox(Mailbox::UNBOUNDED))?,
                0,
            ),
        };
        self.rooms.insert(name.into(), (room, members + 1));
        room.tell(RoomMail::Enter(socket))?;
        Ok(room)
    }

    fn leave(&mut self, ctx: &Context<ServerMail>, client: AnyRef) -> Outcome {
        let Some((socket, name)) = self.places.remove(&client) else {
            return Ok(());
        };
        let (room, members) = self.rooms.remove(&name).ok_or("a client was in no room")?;
        if members == 1 {
            return Ok(ctx.stop_after_drain(room)?);
        }
        self.rooms.insert(name, (room, members - 1));
        Ok(room.tell(RoomMail::Leave(socket))?)
    }
}

impl Actor for Server {
    type Message = ServerMail;

    fn receive(&mut self, ctx: &Context<ServerMail>, mail: ServerMail) -> Outcome {
        match mail {
            ServerMail::Listener(SocketEvent::Accepted(_, socket)) => self.accept(ctx, socket),
            ServerMail::Listener(_) => Ok(()),
            ServerMail::Join(client, socket, name) => {
                self.leave(ctx, client)?;
                let room = self.enter(ctx, socket, &name)?;
                self.places.insert(client, (socket, name));
                Ok(ctx.reply(room)?)
            }
        }
    }

    fn on_signal(&mut self, ctx: &Context<ServerMail>, signal: Signal) -> Outcome {
        match signal {
            Signal::Terminated(client) => self.leave(ctx, client),
            _ => Ok(()),
        }
    }
}

struct Client {
    server: ActorRef<ServerMail>,
    socket: Socket,
    name: String,
    room: Option<(String, ActorRef<RoomMail>)>,
    /// What has come after the last newline.
    unfinished: Vec<u8>,
}

impl Client {
    async fn join(&mut self, ctx: &Context<SocketEvent>, name: &str) -> Outcome {
        let join = ServerMail::Join(ctx.self_ref().erase(), self.socket, name.into());
        self.room = Some((name.into(), self.server.ask(join)?.await?));
        say(self.socket, &format!("* you are {} in {name}", self.name))
    }

    async fn obey(&mut self, ctx: &Context<SocketEvent>, line: &str) -> Outcome {
        let (room_name, room) = self.room.as_ref().ok_or("a client was in no room")?;
        if let Some(name) = line.strip_prefix("/name ") {
            self.name = name.into();
            say(self.socket, &format!("* you are {name} in {room_name}"))
        } else if let Some(name) = line.strip_prefix("/join ") {
            self.join(ctx, name).await
        } else {
            Ok(room
                .ask(RoomMail::Say(format!("{}: {line}", self.name)))?
                .await?)
        }
    }
}

impl AsyncActor for Client {
    type Message = SocketEvent;

    async fn on_start(&mut self, ctx: &Context<SocketEvent>) -> Outcome {
        self.join(ctx, LOBBY).await
    }

    async fn receive(&mut self, ctx: &Context<SocketEvent>, event: SocketEvent) -> Outcome {
        let SocketEvent::Data(_, data) = event else {
            return Ok(ctx.stop_self()?);
        };
        for piece in data.split_inclusive(|&byte| byte == b'\n') {
            let end = piece.strip_suffix(b"\n");
            self.unfinished.extend(end.unwrap_or(piece));
            if self.unfinished.len() > MAX_LINE {
                return Ok(ctx.stop_self()?);
            }
            if end.is_some() {
                let line = std::mem::take(&mut self.unfinished);
                self.obey(ctx, String::from_utf8_lossy(&line).trim_end_matches('\r'))
                    .await?;
            }
        }
        Ok(())
    }
}
