"""From Coop's drafts to a summary that is true of the reviews.

One review:  words -> grammar -> opinions, statements, verdicts, whereabouts -> editor -> remarks -> judge; in reading.
One entity:  voices -> evidence -> consensus, paraphrase, overall -> support -> standing -> frames, roll_calls.
             doubt weighs the judge's rulings, and tells standing how well each claim will read.
One summary: salience -> selection, overlap -> arrangement, joining, wording. summary.py runs the whole.
"""
