package main

import "testing"

func TestGeneratedFilesAreFresh(t *testing.T) {
	if err := kernels().Check("../.."); err != nil {
		t.Error(err)
	}
}
