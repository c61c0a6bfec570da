"""Each seat's chance from any position. Import it late: a worker that only plays needs no numpy."""
