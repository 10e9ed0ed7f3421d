// Package tour is the guided tour: what each [Step] sets up and says, a [Run] of one, and its [Slide].
package tour
