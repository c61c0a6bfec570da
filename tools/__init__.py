"""The programs behind `make pages`, `make spec`, `make bench` and `make record-release`."""
