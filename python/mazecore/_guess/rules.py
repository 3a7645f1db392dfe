"""Every judgement that the readers make about a file that does not say what it is.

Each rule is applied by the function of the same name, and holds that function's thresholds. Each
has a file in `tests/formats/rules/` that is read wrongly, refused or searched longer without it.
A share is a part of 1, a distance between colours is in steps of red, green and blue, and a pitch
is the pixels of two squares.
"""

from types import SimpleNamespace
from typing import TYPE_CHECKING


class Rule(SimpleNamespace):
    if TYPE_CHECKING:

        def __getattribute__(self, name: str) -> float: ...


# Symbols in a text.

# The symbol that makes the outer ring is wall, if there is enough of it.
ring_symbol = Rule(squares=8)
# A letter that fills so much of a grid is its floor, and no end.
is_floor = Rule(squares=9, share=1 / 4)
# A symbol that makes one line between the ends, or between two gaps, is a drawn route.
is_route = Rule()
# So many different digits between walls of "#" are the costs of open squares.
is_cost = Rule(digits=3)
# A usual wall, or a letter that looks like 0 or 1 among those, is never taken for an item.
may_be_wall = Rule()
# A symbol that stands in the corridors of a maze, as a second kind of wall would not, is open.
joins_corridors = Rule(open_squares=24, loops=1 / 4)
# Two odd symbols in a walled maze are marks, such as 200 and 201. One alone may be a slip.
is_one_of_two_marks = Rule(open_squares=24)
# Letters and emoji inside a level are keys, coins or ghosts.
is_a_thing = Rule()
# But a line of them may be a wall, if that would change the route. Among 0 and 1 it cannot.
is_a_barrier = Rule(length=3)
# Where 0 or white makes the maze's walls and the usual symbol does not, the two change places.
turned_right = Rule()
# Nearly any text gives some grid with `wall`, so it is advised only if two symbols are most of it.
is_like_a_grid = Rule(share=3 / 4)
# Spaces at the left are no indent if a route would go round that way.
changes_the_answer = Rule()

# A picture as a whole.

# A sheet is turned by up to so many degrees, if that makes its rows and columns sharper.
straightened = Rule(degrees=5.5, gain=1.15, pixels=100)
# A picture of many colours that is no sharper straight than askew is a photograph.
lacks_straight_lines = Rule(colours=64, degrees=3, gain=1.6)

# Its colours.

# Smoothing leaves few pixels of a thin line at full strength, so the darkest colour is tried.
darkest_colour = Rule(share=0.001)
# A colour that lies between two others is only a smoothed rim, and no wall.
is_blend_of_others = Rule(detour=1.03)
# A rare, flat colour is a mark, however like the walls. Many that are so near them may be walls.
patch_colours = Rule(share=0.05, flat_share=0.05, few_colours=8, aside=20, most=3)
# If no one colour makes the walls, all that is unlike the paper may.
mixed_walls = Rule(contrast=100)
# Colours that give nearly the same ink as earlier ones are not tried again.
is_like_one_tried = Rule(shades=24, share=0.02)
# Walls that are not in the darkest common colour are believed only for a whole maze,
needs_proof = Rule(times=2)
# which must be large, walled and open enough.
proves_its_colours = Rule(side=7, open=1 / 4)

# Where in it the maze may be.

# What blank lines cut off is left out, unless that could be a second maze.
apart = Rule(small=1 / 4, second_maze=0.6)
# So are a frame all round, and a bar at the top or the left.
unframed = Rule(bar=1.5)
# So are the ticks of an axis.
without_ticks = Rule()
# Where the margin has the walls' colour, the maze is its floor with one wall round it.
cut_from_margin = Rule(grid_line=3, doorway=1 / 3)
# That is tried only for a floor that does have such a margin.
is_in_a_margin = Rule(share=0.6)
# A maze is most of its picture. A smaller part could be anything.
is_a_detail = Rule(share=1 / 12)
# A part of a picture is not fitted unless it has a line near each side,
lacks_a_side = Rule(pixels=6, depth=1 / 16, share=0.45)
# and this share of its edges is on half of its lines.
has_straight_edges = Rule(share=3 / 4)
# While nothing is found, each choice of colours gets so many fits, and fewer once there were many.
has_tried_enough = Rule(at_first=14, in_all=44, later=3)
# An exact grid of all the ink ends the search, so that no part of it is taken for the maze.
leaves_nothing_to_find = Rule()
# So does a clean grid of this size.
is_complete = Rule(squares=40)

# The lines of its grid.

# A dip this deep parts two edges that smoothing has joined.
is_deep = Rule(share=2 / 3)
# A thick line that the end of another cut short gets its width back.
mended = Rule(width=6, times=1.5, slack=1 / 8)
# Oblong squares need edges that leave no doubt of them.
is_evident = Rule(steps=4, used=0.7, oblong=3.3)

# A grid of blocks.

# Blocks are surely the squares where walls and corridors of one block are both common.
has_single_squares = Rule(share=1 / 3)
# They are not where both are rare.
lacks_single_squares = Rule(share=1 / 5)
# Corridors that are just so many walls wide are that many squares, as in Moving AI maps.
is_in_whole_squares = Rule(times=3)
# Pixels are not squares where lines of them repeat,
repeats_lines = Rule(side=12, runs=3, share=1 / 25)
# or where a thin maze is left once the repeats are gone.
is_enlarged = Rule(share=0.8, pixels=16)
# Most lines of a grid must show, unless it is small and fits every edge.
shows_grid = Rule(used=1 / 2, pitch=8, all=0.99)
# Stripes this much thinner than those between them are grid lines, and no squares.
without_grid_lines = Rule(times=2.5)
# Grid lines are everywhere or nowhere. Otherwise they are thin walls.
has_some_lines = Rule(share=1 / 20)
# The same goes for light lines between dark blocks.
has_light_lines = Rule(solid=3 / 4)
# Small blocks are judged by few pixels, so the picture's edges must add up to the maze's.
has_more_edges = Rule(pitch=6, times=1.25)

# A grid of cells and lines.

# A line that takes this share of the pitch is judged as a block.
is_thick = Rule(share=0.3, pixels=1.5)
# Where every line has a trace, only the darker ones are walls.
is_on_squared_paper = Rule(share=0.98)
# A line at the picture's edge that hardly shows, or not at all, was drawn outside it.
close_clipped_sides = Rule(doors=2, pixels=0.5)
# A spot that fills a corner cell may cover its outer walls.
close_covered_corners = Rule()
# Marks may cover the walls that would close a maze's loops.
hidden_wall = Rule(seams=8)
# One or two filled cells are as likely to be the ends as to be wall.
may_be_filled_ends = Rule()
# A frame with nothing in it shows no grid.
is_a_bare_frame = Rule()

# How far a grid is trusted.

# An outer wall has only a few doors.
has_doorways_only = Rule(most=4, share=1 / 40)
# Lines that make many separate parts, or some beside smudges, are a misfit.
is_broken = Rule(pieces=1 / 16)
# Lines with no outer wall are a maze in the shape of something, if they are all of the ink.
is_shaped = Rule()
# Open lines all round are a margin. One at a side may be a corridor.
has_blank_margin = Rule(side=4)
# Solid lines at the sides are a margin, unless they are exact squares round a thin maze.
has_solid_margin = Rule()
# Even those are the page if they go all round a full maze, as padding and masks do not.
is_on_a_dark_page = Rule()
# Something that stands free inside the outer wall, below any title, is a maze in a window.
is_a_frame = Rule(title=2 / 5, gaps=1 / 16)

# Vetoes of a grid that fits.

# Walls lead on from a side, as they do from a part of a larger maze.
goes_on = Rule(shade=100, share=1 / 8, margin=0.9)
# An earlier fit was in doubt of a place, which this one hides in a wall or leaves as a fault.
passes_over_a_doubt = Rule()
# It is small, and is a mere detail or leaves out most of what is drawn over it.
hides_detail = Rule(share=1 / 30, times=4)
# Smoothing can close a corridor between tiny squares, so those must give one connected maze.
is_too_fine = Rule(pitch=7, uneven=0.02, tone=1 / 7, smoothed=1 / 6)
# A corridor runs all the way round, and is the wall of a maze in the other colour.
is_turned_wrong = Rule(pieces=7)
# It is in pieces, while its walls would be the corridors of a perfect maze.
is_inverse_of_a_maze = Rule()
# It has taken a line of the margin for a second outer wall.
has_doubled_wall = Rule(share=3 / 4)
# It has thin lines and one door, on a page so like the walls that it may have closed the other.
may_have_lost_a_door = Rule(pixels=3, shade=128)
# A few cells are wall, in another colour than the walls.
takes_a_spot_for_wall = Rule(most=3, contrast=28)

# Spots.

# The floor is the commonest colour of the open squares, if the paper is rare there.
with_own_floor = Rule(share=1 / 10)
# A mark is unlike the floor, and is either coloured or a strong enough tone.
stands_out = Rule(contrast=60, aside=30, tone=0.45, flat_tone=0.2)
# A spot has at most this side, with gaps up to this, in pitches. Two ends differ in colour,
# and are clear against the floor.
spots_in = Rule(side=2, gap=0.68, contrast=48, clear=65)
# A much smaller one is noise, of which there is more beside a route.
is_a_speck = Rule(side=0.1, side_beside_route=0.19, share=1 / 12)
# So many of one colour are items, or the dots of a route.
is_an_item = Rule(count=3)
# Marks that are not at the usual ends may stand for other ends, so `solve` then guesses none.
may_mark_other_ends = Rule()
# A grey block that is not one of two ends may be wall.
is_half_wall = Rule()
# Where thin lines make separate parts, the rim of a spot may have been taken for one.
may_have_made_a_wall = Rule()
