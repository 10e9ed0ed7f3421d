package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/netplay"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
)

// anyLoopbackPort is where a server listens unless it is told otherwise.
const anyLoopbackPort = "127.0.0.1:0"

// listenFlags are shared by the dedicated server and the sandbox.
type listenFlags struct{ netplay.Options }

// register adds the flags to a command that hosts only if it is given --listen.
func (f *listenFlags) register(cmd *cobra.Command) {
	f.registerWithDefault(cmd, "", "let others join, on a free loopback port or on --listen=`HOST:PORT`")
	cmd.Flags().Lookup("listen").NoOptDefVal = anyLoopbackPort
}

func (f *listenFlags) registerWithDefault(cmd *cobra.Command, address, usage string) {
	flags := cmd.Flags()
	flags.StringVar(&f.Address, "listen", address, usage)
	flags.BoolVar(&f.AllowStall, "allow-stall", false, "let clients stall this server")
	flags.StringVar(&f.Token, "token", "", "the secret in the join URL, to keep it across restarts (default: a random one)")
}

// start listens and prints how to join. Without an address it returns nil.
func (f *listenFlags) start(out io.Writer) (*netplay.Host, error) {
	if f.Address == "" {
		return nil, nil
	}
	f.Log = func(line string) { fmt.Fprintln(out, line) }
	host, err := netplay.Listen(f.Options)
	if err == nil {
		f.Log("listening; to play here: stallbox join " + host.URL())
	}
	return host, err
}

// liveFlags are shared by the commands that run in real time without a window.
type liveFlags struct {
	length time.Duration
	json   bool
}

func (f *liveFlags) register(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&f.length, "for", 0, "stop after this long (default: at Ctrl-C)")
	cmd.Flags().BoolVar(&f.json, "json", false, "end with one JSON object, and print all else on standard error")
}

// news returns where to say what happens on the way.
func (f *liveFlags) news(cmd *cobra.Command) io.Writer {
	if f.json {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

// run calls frame with the wall time since it last did, until the time is up or ctx ends. frame
// returns how long after its own start the next is due.
func (f *liveFlags) run(ctx context.Context, frame func(delta time.Duration) time.Duration) {
	began := time.Now()
	for last := began; ctx.Err() == nil && (f.length == 0 || last.Sub(began) < f.length); {
		now := time.Now()
		due := now.Add(frame(now.Sub(last)))
		last = now
		time.Sleep(time.Until(due))
	}
}

// untilInterrupted returns a context that Ctrl-C ends, in place of the program.
func untilInterrupted(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
}

// block is a stall: the frame thread does nothing for that long, unless the program is ending.
func block(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

type serveFlags struct {
	world  worldFlags
	listen listenFlags
	live   liveFlags
	record string
}

func newServeCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve [SCENE]",
		Short: "Run a scene as a dedicated server, for others to join",
		Long: `Simulates a scene in real time, without a window, and prints the URL to join it by.

It listens on loopback unless --listen names another address. The URL holds a random token: whoever
has it can join. Each long frame gets the stall key's report. Ctrl-C stops the server, and prints
what its ticks and clients cost.`,
		Example: `  stallbox serve stairs --for 1s
  stallbox serve course --listen 0.0.0.0:7420 --allow-stall --record course.rec`,
		Args: wantArgs(0, 1),
		RunE: f.run,
	}
	f.world.register(cmd)
	f.listen.registerWithDefault(cmd, anyLoopbackPort, "a loopback port or `HOST:PORT`; port 0 is any free one")
	f.live.register(cmd)
	registerRecord(cmd, &f.record)
	return cmd
}

// serveResult is what serve prints at its end.
type serveResult struct {
	Ticks       int64   `json:"ticks"`
	Dropped     float64 `json:"dropped_s"`
	Hash        string  `json:"hash"`
	Poses       string  `json:"poses"`
	MostClients int     `json:"most_clients"`
	ClientBytes float64 `json:"bytes_per_client_s"`
	TickCost    struct {
		Mean float64 `json:"mean"`
		Max  float64 `json:"max"`
	} `json:"tick_ms"` // with taking commands, taking snapshots, recording and watching stalls
}

func (f *serveFlags) run(cmd *cobra.Command, args []string) error {
	s, err := f.world.setup(args)
	if err = cmp.Or(checkFor(f.live.length), err); err != nil {
		return err
	}
	ctx, stop := untilInterrupted(cmd)
	defer stop()
	s.options.Role, s.options.NoPlayer = world.Dedicated, true
	runner := world.NewRunner(s.newWorld(), nil)
	runner.Now = time.Now

	f.listen.Address = cmp.Or(f.listen.Address, anyLoopbackPort)
	host, err := f.listen.start(f.live.news(cmd))
	if err != nil {
		return err
	}
	finish, err := s.record(f.record, runner)
	if err != nil {
		host.Close()
		return err
	}
	host.Attach(runner, s.engine.name)
	result := f.serve(ctx, host, runner, f.live.news(cmd))
	host.Close()
	recordErr := finish()
	if err := runner.World().Err(); err != nil {
		return err
	}
	if f.live.json {
		return cmp.Or(printJSON(cmd.OutOrStdout(), result), recordErr)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "stopped at tick %d, poses %s, hash %s\na tick took %.2f ms, and %.2f ms at worst; %.2f s were dropped\n"+
		"clients: %d at most, each sent %.1f kB/s\n", result.Ticks, result.Poses, result.Hash,
		result.TickCost.Mean, result.TickCost.Max, result.Dropped, result.MostClients, result.ClientBytes/1000)
	return recordErr
}

func (f *serveFlags) serve(ctx context.Context, host *netplay.Host, runner *world.Runner, news io.Writer) (result serveResult) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var cost, clientTime, stall time.Duration
	watcher := stalltest.Watch(runner, stalltest.Fixed)
	report := func(reports []stalltest.Report) {
		for _, r := range reports {
			fmt.Fprintln(news, r)
		}
	}
	f.live.run(ctx, func(delta time.Duration) time.Duration {
		began := time.Now()
		now, err := watcher.Frame(delta, stall > 0)
		if err != nil {
			stop()
		}
		if spent := time.Since(began); now.Frame.Ticks > 0 {
			cost, result.TickCost.Max = cost+spent, max(result.TickCost.Max, spent.Seconds()*1000/float64(now.Frame.Ticks))
		}
		report(watcher.Take())

		clients := host.Clients()
		clientTime, result.MostClients = clientTime+time.Duration(clients)*delta, max(result.MostClients, clients)
		if stall = host.StallRequest(); stall > 0 {
			fmt.Fprintf(news, "a client stalls the server for %v\n", stall)
			block(ctx, stall)
		}
		return time.Duration((1 - now.Frame.Alpha) * float64(time.Second) / float64(now.Hz))
	})
	report(watcher.Finish())

	end := runner.Store.Get()
	result.Ticks, result.Dropped = end.Tick, end.Frame.Dropped
	result.Hash, result.Poses = formatHash(runner.World().Hash()), formatHash(netplay.PoseHash(end))
	result.TickCost.Mean = cost.Seconds() * 1000 / float64(max(end.Tick, 1))
	if clientTime > 0 {
		result.ClientBytes = float64(host.BytesSent()) / clientTime.Seconds()
	}
	return result
}
