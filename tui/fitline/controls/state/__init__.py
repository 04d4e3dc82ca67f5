"""The parts of a Session, one for each job."""
