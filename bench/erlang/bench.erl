%% The workloads on bare Erlang processes. Each checks its result by matching on it.
-module(bench).
-export([main/0]).

-define(BURST, 1000).
-define(WAVE, 1000).

workloads() ->
    [{"pingpong", fun(Size) -> circle(2, Size) end},
     {"count", fun(Size) -> bursts(1, Size) end},
     {"ring", fun(Size) -> circle(1000, Size) end},
     {"fanin", fun(Size) -> bursts(100, Size) end},
     {"ask", fun ask/1},
     {"skynet", fun skynet/1},
     {"spawn", fun waves/1},
     {"memory", fun memory/1},
     {"timers", fun timers/1}].

main() ->
    case init:get_plain_arguments() of
        ["list"] ->
            [io:format("~s erlang~n", [Name]) || {Name, _} <- workloads()];
        [Name, "erlang", Size] ->
            {Name, Run} = lists:keyfind(Name, 1, workloads()),
            io:format("~.2f~n", [Run(list_to_integer(Size))])
    end,
    halt().

nanoseconds(Work) ->
    Start = erlang:monotonic_time(nanosecond),
    Work(),
    erlang:monotonic_time(nanosecond) - Start.

%% pingpong and ring

circle(Members, Messages) ->
    Main = self(),
    First = spawn(fun() -> receive Next -> relay(Next, Main, 0) end end),
    Link = fun(_, Next) -> spawn(fun() -> relay(Next, Main, 0) end) end,
    First ! lists:foldl(Link, First, lists:seq(2, Members)),
    Laps = (Messages + Members - 1) div Members,
    nanoseconds(fun() -> First ! Messages, Laps = receive Handled -> Handled end end) / Messages.

relay(Next, Main, Handled) ->
    receive
        1 -> Main ! Handled + 1;
        Left -> Next ! Left - 1, relay(Next, Main, Handled + 1)
    end.

%% count and fanin

bursts(SenderCount, Messages) ->
    0 = Messages rem ?BURST,
    Receiver = self(),
    Share = ?BURST div SenderCount,
    Senders = [spawn(fun() -> sender(Receiver, Share) end) || _ <- lists:seq(1, SenderCount)],
    Sum = Messages * (Share + 1) div 2,
    nanoseconds(fun() -> Sum = rounds(Senders, Messages div ?BURST, 0) end) / Messages.

sender(Receiver, Share) ->
    receive go -> send_down(Receiver, Share) end,
    sender(Receiver, Share).

send_down(_, 0) -> ok;
send_down(Receiver, Value) -> Receiver ! Value, send_down(Receiver, Value - 1).

rounds(_, 0, Sum) -> Sum;
rounds(Senders, Left, Sum) ->
    [Sender ! go || Sender <- Senders],
    rounds(Senders, Left - 1, add_up(?BURST, Sum)).

add_up(0, Sum) -> Sum;
add_up(Left, Sum) -> receive Value -> add_up(Left - 1, Sum + Value) end.

%% ask

ask(Size) ->
    Server = spawn(fun add_one/0),
    nanoseconds(fun() -> Size = keep_asking(Server, Size, 0) end) / Size.

add_one() ->
    receive {From, Tag, Value} -> From ! {Tag, Value + 1} end,
    add_one().

keep_asking(_, 0, Value) -> Value;
keep_asking(Server, Left, Value) ->
    Tag = make_ref(),
    Server ! {self(), Tag, Value},
    receive
        {Tag, Answer} -> keep_asking(Server, Left - 1, Answer)
    after 5000 -> error(timeout)
    end.

%% skynet

skynet(Leaves) ->
    Sum = Leaves * (Leaves - 1) div 2,
    Actors = (10 * Leaves - 1) div 9,
    nanoseconds(fun() -> grow(self(), 0, Leaves), Sum = add_up(1, 0) end) / Actors.

grow(Parent, FirstLeaf, Leaves) ->
    spawn(fun() -> Parent ! sum_of(FirstLeaf, Leaves) end).

sum_of(Leaf, 1) -> Leaf;
sum_of(FirstLeaf, Leaves) ->
    Share = Leaves div 10,
    [grow(self(), FirstLeaf + I * Share, Share) || I <- [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]],
    add_up(10, 0).

%% spawn and memory

%% As in C, the actors count themselves off in shared memory. Only the last of a wave sends mail.
waves(Size) ->
    0 = Size rem ?WAVE,
    Main = self(),
    Told = atomics:new(1, []),
    Actor = fun() ->
        receive Value -> atomics:add_get(Told, 1, Value) rem ?WAVE =:= 0 andalso (Main ! done) end
    end,
    Wave = fun() -> times(?WAVE, fun() -> spawn(Actor) ! 1 end), receive done -> ok end end,
    Elapsed = nanoseconds(fun() -> times(Size div ?WAVE, Wave) end),
    Size = atomics:get(Told, 1),
    Elapsed / Size.

times(0, _) -> ok;
times(Left, Work) -> Work(), times(Left - 1, Work).

memory(Size) ->
    Before = resident_bytes(),
    Actors = [spawn(fun() -> receive _ -> ok end end) || _ <- lists:seq(1, Size)],
    garbage_collect(),
    Growth = resident_bytes() - Before,
    true = lists:all(fun is_process_alive/1, Actors),
    Growth / Size.

resident_bytes() ->
    {ok, Status} = file:read_file("/proc/self/status"),
    {match, [KiB]} = re:run(Status, "VmRSS:\\s*(\\d+)", [{capture, [1], list}]),
    1024 * list_to_integer(KiB).

%% timers

%% Erlang fires timers while their maker still runs. The delays count from a moment that is late
%% enough for all to be cancelled first, so that it fires no more of them than the others do.
timers(Size) ->
    Origin = erlang:monotonic_time(millisecond) + 100 + Size div 400,
    {Start, _} = statistics(runtime),
    cancel_most(schedule(Size, Origin, rand:seed_s(exsp, 1), []), 0),
    add_up((Size + 9) div 10, 0),
    {End, _} = statistics(runtime),
    none = receive Extra -> Extra after 100 -> none end,
    (End - Start) * 1.0e6 / Size.

schedule(0, _, _, Timers) -> Timers;
schedule(Left, Origin, Random, Timers) ->
    {Delay, NextRandom} = rand:uniform_s(100, Random),
    Timer = erlang:send_after(Origin + Delay, self(), 1, [{abs, true}]),
    schedule(Left - 1, Origin, NextRandom, [Timer | Timers]).

cancel_most([], _) -> ok;
cancel_most([Timer | Timers], Index) ->
    Index rem 10 =:= 0 orelse erlang:cancel_timer(Timer, [{async, true}, {info, false}]),
    cancel_most(Timers, Index + 1).
