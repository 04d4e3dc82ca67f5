"""The side panel: both methods' figures, and what descent is doing."""
