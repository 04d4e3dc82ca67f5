"""Work that is kept on disk as it happens, so that `--resume` can bring it back."""
