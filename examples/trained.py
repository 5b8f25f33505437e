"""The policy that `train.py` saved, as a bot for two-player `standaard`."""

from train import saved_model

import pesten


class Trained:
    def choose(self, view):
        seen, model = pesten.env.observe(view), saved_model()
        action, _ = model.predict(seen["observation"], action_masks=seen["action_mask"], deterministic=True)
        return pesten.env.move_for(view, action)
