"""What is fitted, and how descent is set up."""

from dataclasses import dataclass, field

from fitline.maths.descent.settings import DescentSettings
from fitline.maths.model import Confidence, Model


@dataclass(frozen=True)
class Settings(DescentSettings):
    model: Model = field(default_factory=Model)
    confidence: Confidence = field(default_factory=Confidence)
