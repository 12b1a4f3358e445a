"""What Canvas and Moodle hand out, and what they take back."""
