// Package pacing measures how evenly frames reach the screen.
//
// It is told only when each frame was presented, and shares no code with the loop that it judges.
package pacing
