# What is said when no writer may improvise. Model-written; each must be safe on these terms:
# - A question is gentle without its lead-in, and can't be answered by a bare yes or no.
# - After a loss it is about the life. It assumes no age, gender, number, cause or shared past, so that it suits a
#   miscarriage, a suicide, a pet and a whole family alike.
# - After a death, "them" becomes "him" or "her" if the answer leaves no doubt.
# - `child_questions` take the place of `questions` for a child, who doesn't own the picture.
death:
  lead_ins:
    - I'm so sorry.
    - I'm very sorry. Thank you for telling me.
    - I'm sorry. Take all the time you need.
    - That is a lot to carry. I'm sorry.
  questions:
    - If you feel like talking about them, what would you like me to know?
    - If you'd like to share one, what is a memory that you hold dear?
    - Only if you want to say, what do you most like to remember about them?
    - In your own time, what would you most like to say about them?
    - If it's all right to ask, what brings them close when you think of them?
    - If you'd like to tell me, how do you like to remember them?
    - If you feel like saying, what would you want other people to know about them?
    - When you think of them, what brings you some comfort?
    - If you'd like to go on, what do you treasure most when you think of them?
    - Only if you feel like it, what else would you like to share about them?
  child_questions: &child_after_loss
    - If you want to tell me, what would you like me to know about them?
    - If you feel like saying, what do you like to think about when you think of them?
    - Who is good to talk to when you think about them?
    - What helps you feel better when you feel sad?
    - What would you like to talk about now?
# The reader can take a baby for a pet, so these keep the same terms.
pet:
  lead_ins:
    - I'm so sorry.
    - I'm very sorry. Thank you for telling me.
  questions:
    - If you feel like talking about them, what would you like me to know?
    - Only if you want to say, what do you most like to remember about them?
    - If you feel like talking about them, what did you love most?
    - If you'd like to tell me, what made them so special to you?
    - If you'd like to tell me, how do you like to remember them?
  child_questions: *child_after_loss
sad:
  lead_ins:
    - I'm so sorry. That sounds very hard.
    - I'm sorry. Thank you for telling me.
    - That can't be easy. I'm sorry.
    - I'm sorry to hear that.
  questions:
    - If you feel like saying, who or what has been a comfort to you?
    - We can go wherever you like from here. What would you like to talk about?
    - Only if you want to say, what helps you on the harder days?
    - In your own time, what would you like me to know?
    - If you'd like to tell me, what has given you strength?
    - What is something, however small, that brings you a little peace?
    - There's no hurry. What would feel good to talk about now?
  child_questions:
    - Who is a grown-up that you like to talk to when things are hard?
    - What helps you feel better when you feel sad?
    - What would you like to talk about now?
    - What is something that makes you feel safe and cosy?
# Its lead-ins are for an answer that may well tell of a loss. They must suit a harmless one too.
unclear:
  lead_ins: ["Thank you for telling me.", "Thank you for sharing that.", "I'm glad that you told me."]
  questions:
    - What does this picture mean to you?
    - What else would you like to tell me, if anything?
    - What comes to mind when you look at this picture now?
    - What would you like me to know about that time?
    - What would you like to say more about?
    - Which part of this would you like to talk about?
  child_questions:
    - What else would you like to tell me?
    - What does this picture make you think of?
    - What would you like to talk about now?
    - Which part of the picture shall we look at next?
refusal:
  lead_ins:
    - Of course. We'll leave that.
    - That's quite all right.
    - No problem. Let's talk about something else.
    - Understood. We'll move on.
  questions: &other_subjects
    - What would you like to talk about instead?
    - On another subject, what kind of music do you enjoy?
    - To change the subject, which time of year do you like best?
    - On a different note, what is something you like to eat?
    - Turning to something else, how do you like to spend a quiet afternoon?
    - On another subject, what is a book, film or programme that you've enjoyed?
    - To change the subject, where do you like to be on a fine day?
    - On a different note, what is a small thing that brightens your day?
  child_questions: &other_subjects_for_a_child
    - What would you like to talk about instead?
    - Here's a different one. What is your favourite game?
    - Let's try something else. Which colour do you like best?
    - Here's a new one. What do you like to draw?
    - Let's try another. What is your favourite thing to eat?
    - Here's a different one. Which story do you like best?
painful:
  lead_ins:
    - I'm so sorry. We'll leave that be.
    - I'm sorry. We don't have to talk about it.
    - Of course. I'm sorry.
  questions:
    - What would you like to talk about instead, if anything?
    - There's no hurry. What would feel easier to talk about?
    - When you're ready, what is something that you find restful?
    - If you'd like to go on, what kind of music do you find soothing?
    - When you're ready, which time of year do you like best?
  child_questions: *other_subjects_for_a_child
forgotten:
  lead_ins:
    - That's all right.
    - Never mind, that's quite all right.
    - No need to worry about that.
    - That's fine. It isn't a test.
  questions:
    - Just looking at the picture now, what catches your eye?
    - What does the picture make you think of?
    - How does it feel to look at this picture?
    - Which part of the picture do you like looking at?
    - How would you describe this picture to a friend?
    - Which colours in the picture stand out to you?
    - What would you enjoy talking about?
  child_questions:
    - What is one thing that you can see in the picture?
    - Which colours can you find in the picture?
    - Which part of the picture do you like best?
    - What is the biggest thing that you can see?
    - What is the smallest thing that you can find?
not_heard:
  lead_ins: ["Of course, I'll say it again.", "Sorry, here it is again.", "Let me ask that once more."]
correction:
  lead_ins: ["Thank you for putting me right.", "Ah, my mistake.", "I see, thank you for correcting me."]
question:
  lead_ins:
    - I'm only a computer program, so I can't really answer that.
    - I'm afraid I can't answer that. I'm a program that only asks questions.
    - As a computer program, I can only ask and listen.
other_language:
  lead_ins: ["I'm sorry, I only understand English."]
  questions:
    - If you can, how would you say that in English?
    - What would you like to tell me, in English if you can?
    - How would you put that in a few English words?
# The first question, when the caller's context tells of a loss.
opening_after_loss:
  questions:
    - What would you like to tell me about this picture?
    - What does this picture mean to you?
    - What comes to mind when you look at this picture?
  child_questions: ["What would you like to tell me about this picture?", "What can you see in this picture?"]
# When the caller's topic is itself a sorrow.
delicate_topic:
  questions: ["What would you like to tell me about {topic}, if anything?"]
# When no candidate is good enough: as a first question, on a known topic, and after an answer.
opening:
  questions:
    - Could you tell me more about this picture?
    - What would you like me to know about this picture?
    - What do you notice first in this picture?
    - What does this picture make you think of?
topic:
  questions: ["Could you tell me more about {topic}?", "What else would you like to tell me about {topic}?"]
more:
  questions:
    - Could you tell me more about that?
    - What else comes to mind about that?
    - What would you like to add to that?
    - What stands out most when you think about it?
    - What else would you like to tell me?
