// Package bvh is a bounding-volume hierarchy: a tree of boxes, for finding the few items that lie near a place. The
// broad phase keeps bodies in one, and a mesh its triangles.
//
// A node has sixteen children, which are tested in one vector, and no pointers: node i of a level holds the boxes of
// nodes 16i to 16i+15 of the level below.
package bvh

//go:generate go run ./internal/kernels
