"""From Coop's drafts to a summary that is true of the reviews.

reading (what one review says) -> claims (who else says it) -> selection (what the drafts call for) -> wording.
"""
