"""From the spans of causes and effects to named topics."""
