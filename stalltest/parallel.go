package stalltest

import (
	"cmp"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

// idleCores holds a token for each core that has no job. All calls of inParallel share it, so that nested
// ones keep no more worlds going than there are cores. A caller brings a core of its own.
var idleCores = func() chan struct{} {
	idle := make(chan struct{}, math.MaxInt32)
	for range runtime.GOMAXPROCS(0) - 1 {
		idle <- struct{}{}
	}
	return idle
}()

// inParallel starts jobs in order, on the caller's core and on any other that is or becomes idle. It starts
// no more once one has failed, and returns the error of the earliest that did.
func inParallel(n int, job func(i int) error) error {
	var (
		errs    = make([]error, n)
		next    atomic.Int64
		started = make(chan struct{}) // closed when no job is left to start
		workers sync.WaitGroup
	)
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if errs[i] = job(i); errs[i] != nil {
				next.Store(int64(n))
			}
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(func() {
			select {
			case <-idleCores:
				work()
				idleCores <- struct{}{}
			case <-started:
			}
		})
	}
	work()
	close(started)
	idleCores <- struct{}{} // while it waits, its core may help with the parts of the last jobs
	workers.Wait()
	<-idleCores
	return cmp.Or(errs...)
}

// inTurn is inParallel for jobs that cannot run at once.
func inTurn(n int, job func(i int) error) (err error) {
	for i := 0; i < n && err == nil; i++ {
		err = job(i)
	}
	return err
}
