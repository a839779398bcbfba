"""The Muon optimiser: momentum, with each matrix's update made nearly orthogonal.

PyTorch's own works in bfloat16, which most CPUs can only emulate.
"""

import torch

MOMENTUM = 0.9
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
"""The usual coefficients, which bring all singular values near 1 in five rounds."""


class Muon(torch.optim.Optimizer):
    """Nesterov momentum with orthogonalised updates and decoupled weight decay, for matrices."""

    def __init__(self, matrices: list[torch.Tensor], rate: float, decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for matrix in group["params"]:
                velocity = self.state[matrix].setdefault("velocity", torch.zeros_like(matrix))
                velocity.lerp_(matrix.grad, 1 - MOMENTUM)
                matrix.mul_(1 - group["lr"] * group["decay"])
                matrix.sub_(orthogonal(matrix.grad.lerp(velocity, MOMENTUM)), alpha=group["lr"])


def orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Nearly the closest orthogonal matrix, by the Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    first, second, third = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = first * matrix + (second * gram + third * gram @ gram) @ matrix
    return matrix
