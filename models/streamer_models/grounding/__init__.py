"""From Coop's drafts to a summary that is true of the reviews.

One review:  words -> grammar -> opinions, statements -> editor -> remarks; gathered by reading, and cached.
One entity:  voices -> evidence -> consensus, paraphrase -> support -> standing -> frames; giving claims.
One summary: salience -> selection, overlap -> arrangement, wording. summary.py runs the whole.
"""
