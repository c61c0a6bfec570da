// The generated code imports this, and uses nothing of it.
