"""Approvals, applying, matters and the decision log."""
