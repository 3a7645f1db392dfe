"""An arena for MuJoCo, which gives a box by its centre and half of each side.

Its y axis points up the page.
"""

import mujoco

import mazecore

maze = mazecore.generate(15, border=True, seed=1)
boxes = "".join(
    f'<geom type="box" pos="{left + cols / 2} {-top - rows / 2} 0.5" '
    f'size="{cols / 2} {rows / 2} 0.5"/>'
    for top, left, rows, cols in mazecore.wall_rectangles(maze)
)
model = mujoco.MjModel.from_xml_string(f"""<mujoco><worldbody>
    <geom type="plane" size="0 0 1"/> {boxes}
    <body pos="1.5 -1.5 0.3"><freejoint/><geom type="sphere" size="0.3"/></body>
</worldbody></mujoco>""")

data = mujoco.MjData(model)
data.qvel[0] = -3  # roll west, into the border
mujoco.mj_step(model, data, 500)
assert data.qpos[0] > 1.2
