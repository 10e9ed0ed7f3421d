// Package lanes turns ordinary Go into vector code.
//
// A kernel is a function over [F], a number whose methods record arithmetic instead of doing it. It
// reads its inputs through [Block], [Row] and [Uniforms], and whatever it assigns to them is written
// back. From that record [Package.Files] prints portable Go, AVX2, AVX-512 and NEON.
//
// All four give the same bits: each operation rounds once to single precision, nothing is
// approximated, and Min and Max follow x86. A product that only one sum needs is fused with it, in the same places in
// all four. Portable Go on amd64 has to do that in double precision. Arithmetic on constant zeros and ones is dropped as it is
// recorded, so a general formula costs nothing for the terms that a special case lacks.
//
// Lowering and register allocation are shared. Each instruction set has a back end in a file of its name.
//
// Only generators import this package. What they print needs package simd.
package lanes
